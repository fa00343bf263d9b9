//! From the tables and the board to the files of the package, and the next ledger.

use marchland_geo::parallel;
use marchland_package::{File, Map, Road, encode_tables};
use marchland_recipe::Result;
use marchland_recipe::tables::Role;

use super::tabulating::Tables;
use super::{Compiled, Run, plans};
use crate::cut::Board;
use crate::measure::World;
use crate::memo::Output;
use crate::sources::package::owner_years;
use crate::{package, scenario};

/// Each with its name.
pub(super) type Files = Vec<(String, File)>;

impl Run<'_> {
    pub(super) fn encode_images(&self, board: &Output<Board>) -> Result<Files> {
        let image = self.memo.stage("package", (board,), package::encode_image).stored();
        let shapes = self.memo.stage("package", (board,), package::encode_shapes).stored();
        let shapes = || match self.shapes_as_shipped(board)? {
            Some(shipped) => Ok(Some(shipped)),
            None => shapes.run().map(|shapes| Option::clone(&shapes)),
        };
        let (image, shapes) = parallel::join(|| image.run(), shapes);
        let mut files = vec![("locations.png".into(), File::clone(&*image?))];
        files.extend(shapes?.map(|shapes| ("locations.topojson".into(), shapes)));
        Ok(files)
    }

    pub(super) fn pack(&self, tables: Tables) -> Result<Compiled> {
        let Tables { mut package, board, world, images, started, births, deeds, is_new_cut } = tables;
        self.memo.begin("package");
        let map = &package.map;
        let is_past_repair = self.settings.painted.repair || self.ground.shipped().is_some();
        let examine = || package::examine(map, &board, is_past_repair);
        let checks = || parallel::join(examine, || self.ledger.extended(births, deeds, started.banners));
        let images = || images.map_or_else(|| self.encode_images(&board), Ok);
        let files = || {
            parallel::join(images, || {
                parallel::join(|| self.encode_tables(map), || self.draw(map, &started.roads, &world))
            })
        };
        let ((warnings, ledger), (images, (tables, pictures))) = parallel::join(checks, files);
        for warning in warnings? {
            self.memo.warn(&warning);
        }
        for (name, file) in [images?, tables?, pictures?].concat() {
            package.add(name, file);
        }
        Ok(Compiled { package, ledger, is_new_cut })
    }

    fn encode_tables(&self, map: &Map) -> Result<Files> {
        let mut files: Files = encode_tables(map)?.into_iter().map(|(name, file)| (name.into(), file)).collect();
        let years = self.ground.layers.realms.iter().flat_map(|realms| &realms.years[1..]).copied();
        for year in years.chain(self.ground.shipped().into_iter().flat_map(|shipped| owner_years(&shipped.package))) {
            files.push((format!("owners-{year}.csv"), package::encode_owners(map, year)?));
        }
        Ok(files)
    }

    /// The roads' courses, and the pictures, which show them.
    fn draw(&self, map: &Map, roads: &[Road], world: &World) -> Result<Files> {
        let roads = scenario::trace(roads, map, world);
        let (file, pictures) = parallel::join(|| package::encode_roads(&roads), || self.paint(map, &roads, world));
        Ok([("roads.json".into(), file?)].into_iter().chain(pictures?).collect())
    }

    fn paint(&self, map: &Map, roads: &[Road], world: &World) -> Result<Files> {
        // A mod has no picture to retouch.
        if let Some(shipped) = self.ground.shipped().filter(|_| !map.manifest.is_of_mod()) {
            return self.retouch(shipped, &package::Edition { map, board: &world.board, roads: Some(roads) });
        }
        let (layers, settings) = (&self.ground.layers, &self.settings.preview);
        let bands = self.memo.parts("preview", (layers, settings));
        let paint = |is_political| package::paint(map, roads, world, is_political, settings, &bands);
        // Where there is no ground to show, the states are all the colour there is.
        let is_bare = layers.heights.is_none() && !self.settings.has_layer(Role::Vegetation);
        let has_second = layers.realms.is_some() || plans::shows_nature(self.settings) && self.settings.has_realms();
        let (preview, political) = parallel::join(
            || paint(is_bare || map.manifest.is_political || !world.board.is_fine_grained()),
            || has_second.then(|| ("political.png".into(), paint(true))),
        );
        Ok([("preview.png".into(), preview)].into_iter().chain(political).collect())
    }
}
