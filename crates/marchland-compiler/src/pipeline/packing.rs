//! From the tables and the board to the files of the package, and the next ledger.

use marchland_geo::parallel;
use marchland_package::{File, Map, encode_tables};
use marchland_recipe::Result;
use marchland_recipe::tables::Role;

use super::tabulating::Tables;
use super::{Compiled, Run};
use crate::cut::Board;
use crate::measure::World;
use crate::memo::Output;
use crate::package;
use crate::sources::package::owner_years;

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
        let Tables { mut package, board, world, images, births, deeds, is_new_cut } = tables;
        self.memo.begin("package");
        let map = &package.map;
        let is_past_repair = self.settings.painted.repair || self.ground.shipped().is_some();
        let examine = || package::examine(map, &board, is_past_repair);
        let checks = || parallel::join(examine, || self.ledger.extended(births, deeds));
        let images = || images.map_or_else(|| self.encode_images(&board), Ok);
        let files =
            || parallel::join(images, || parallel::join(|| self.encode_tables(map), || self.paint(map, &world)));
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

    fn paint(&self, map: &Map, world: &World) -> Result<Files> {
        if let Some(shipped) = self.ground.shipped() {
            return self.retouch(shipped, &package::Edition { map, board: &world.board });
        }
        let (layers, settings) = (&self.ground.layers, &self.settings.preview);
        let bands = self.memo.parts("preview", (layers, settings));
        let paint = |is_political| package::paint(map, world, is_political, settings, &bands);
        // Where there is no ground to show, the states are all the colour there is.
        let is_bare = layers.heights.is_none() && !self.settings.has_source(Role::Vegetation);
        let (preview, political) = parallel::join(
            || paint(is_bare || !world.board.is_fine_grained()),
            || layers.realms.as_ref().map(|_| ("political.png".into(), paint(true))),
        );
        Ok([("preview.png".into(), preview)].into_iter().chain(political).collect())
    }
}
