//! The known games: their decoders on data of our own, on damaged data, and against the real games.

mod bards_tale;
mod eamon;
mod might_and_magic1;
mod might_and_magic2;
mod mutations;
mod phantasie;
mod support;
mod town;
mod ultima3;
mod ultima4;
mod ultima5;
mod wizardry;
