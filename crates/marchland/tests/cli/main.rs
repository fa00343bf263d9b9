//! The command line, on small parts of the embedded Earth.

mod desk;
mod grow;
mod packages;
mod recipes;
