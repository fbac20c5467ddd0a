mod disks;
mod drawing;
mod finding;
mod learning;
mod named;
mod noise;
