//! The command line, on small parts of the embedded Earth.

mod desk;
mod godot;
mod grow;
mod packages;
mod recipes;
mod route;
