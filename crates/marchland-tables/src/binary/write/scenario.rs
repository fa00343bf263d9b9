//! The tables of a game's start: factions, harbours and the shores of crossings.

use marchland_geo::Grid;
use rustc_hash::FxHashMap;

use super::{Encoder, in_parts, pixel_under, sorted_rows};
use crate::binary::{Field, MILLIONTHS};
use crate::{Faction, Map};

/// The ids of the locations, by their keys.
type Ids<'a> = FxHashMap<&'a str, u32>;

impl<'a> Encoder<'a> {
    pub(super) fn add_factions(&mut self, map: &'a Map, ids: &Ids) -> Result<(), String> {
        let factions = &map.factions;
        let rows: FxHashMap<&str, u32> = factions.iter().map(|faction| faction.key.as_str()).zip(1..).collect();
        let mut holdings = vec![Vec::new(); factions.len()];
        for location in &map.locations {
            let row = rows.get(location.faction.as_str()).copied();
            match row {
                Some(row) => holdings[row as usize - 1].push(location.id),
                None if location.faction.is_empty() => {}
                None => return Err(format!("the faction of {} is unknown", location.key)),
            }
            self.optional(Field::Faction, [row]);
        }
        self.lists(Field::HoldingsEnd, Field::Holding, holdings);

        for faction in factions {
            let capital = ids.get(faction.capital.as_str());
            self.numbers(
                Field::FactionCapital,
                [*capital.ok_or(format!("the capital of {} is unknown", faction.key))?],
            );
        }
        let colour =
            |faction: &Faction| faction.rgb().map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
        self.optional(Field::FactionColour, factions.iter().map(colour));
        self.texts(Field::FactionKey, factions.iter().map(|faction| &faction.key));
        self.texts(Field::FactionName, factions.iter().map(|faction| &faction.name));
        self.texts(Field::FactionShortName, factions.iter().map(|faction| &faction.short_name));
        self.numbers(Field::FactionByKey, sorted_rows(factions, |faction| &faction.key));
        for column in map.faction_columns() {
            self.texts(Field::FactionExtraName, [column]);
            let cells = factions.iter().map(|faction| faction.extra.get(column).map_or("", String::as_str));
            self.texts(Field::FactionExtraCell, cells);
        }
        Ok(())
    }

    pub(super) fn add_harbours(&mut self, map: &Map, ids: &Ids, grid: &Grid) {
        let fields = [Field::HarbourLon, Field::HarbourLat, Field::HarbourX, Field::HarbourY];
        for location in &map.locations {
            let row = location.harbour().map(|point| self.add_point(fields, point, grid));
            self.optional(Field::HarbourWater, row.map(|_| ids.get(location.port.as_str()).copied()));
            self.optional(Field::Harbour, [row]);
        }
    }

    pub(super) fn add_shores(&mut self, map: &Map, grid: &Grid) {
        let fields = [Field::ShoreLon, Field::ShoreLat, Field::ShoreX, Field::ShoreY];
        for edge in &map.edges {
            let rows = edge.shores().map(|shores| shores.map(|point| self.add_point(fields, point, grid)));
            self.optional(Field::ShoreOfA, [rows.map(|[a, _]| a)]);
            self.optional(Field::ShoreOfB, [rows.map(|[_, b]| b)]);
        }
    }

    /// Adds a row to a table of points, and returns its number.
    fn add_point(&mut self, [lon, lat, x, y]: [Field; 4], point: [f64; 2], grid: &Grid) -> u32 {
        let [column, row] = pixel_under(point, grid);
        self.numbers(lon, [in_parts(point[0], MILLIONTHS)]);
        self.numbers(lat, [in_parts(point[1], MILLIONTHS)]);
        self.numbers(x, [column]);
        self.numbers(y, [row]);
        self.columns[lon as usize].len() as u32
    }
}
