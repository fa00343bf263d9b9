//! The library as a game uses it.

mod board;
mod damage;
mod isles;
