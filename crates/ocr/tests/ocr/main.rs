mod drawing;
mod named;
