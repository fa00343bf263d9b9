//! `marchland schema`

use crate::output::Output;

/// Print the JSON Schema of recipes, which gives editors completion
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Schema;

const EXAMPLES: &str = "\
Examples:
  marchland schema > recipe.schema.json   then start a recipe with the line #:schema ./recipe.schema.json";

impl Schema {
    pub fn run(self) -> anyhow::Result<()> {
        Output { json: true }.report(&marchland_build::schema(), |_| Ok(()))
    }
}
