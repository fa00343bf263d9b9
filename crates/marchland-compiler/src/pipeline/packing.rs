//! From the tables and the board to the files of the package, and the next ledger.

use marchland_geo::parallel;
use marchland_package::{File, Map, encode_tables};
use marchland_recipe::Result;
use marchland_recipe::tables::Role;

use super::describing::Named;
use super::tabulating::Tables;
use super::{Boards, Compiled, Run};
use crate::ledger::Ledger;
use crate::memo::Output;
use crate::package;

/// Each with its name.
pub(super) type Files = Vec<(String, File)>;

impl Run<'_> {
    pub(super) fn encode_images(&self, boards: &Boards) -> Result<Files> {
        let image = self.memo.stage("package", (boards.last(),), package::encode_image).stored();
        let shapes = self.memo.stage("package", (boards.last(),), package::encode_shapes).stored();
        let (image, shapes) = parallel::join(|| image.run(), || shapes.run());
        let mut files = vec![("locations.png".into(), File::clone(&*image?))];
        files.extend(shapes?.iter().map(|shapes| ("locations.topojson".into(), shapes.clone())));
        Ok(files)
    }

    pub(super) fn pack(
        &self,
        Tables { mut package, named }: Tables,
        images: Files,
        boards: &Boards,
    ) -> Result<Compiled> {
        self.memo.begin("package");
        let map = &package.map;
        let examine = || package::examine(map, boards.last(), self.settings.painted.repair);
        let files = || parallel::join(|| self.encode_tables(map), || self.paint(map, &named));
        let ((warnings, ledger), (tables, pictures)) =
            parallel::join(|| parallel::join(examine, || self.next_ledger(map, &named, boards)), files);
        for warning in warnings? {
            self.memo.warn(&warning);
        }
        for (name, file) in [images, tables?, pictures].concat() {
            package.add(name, file);
        }
        Ok(Compiled { package, ledger: ledger? })
    }

    fn encode_tables(&self, map: &Map) -> Result<Files> {
        let mut files: Files = encode_tables(map)?.into_iter().map(|(name, file)| (name.into(), file)).collect();
        for &year in self.ground.layers.realms.iter().flat_map(|realms| &realms.years[1..]) {
            files.push((format!("owners-{year}.csv"), package::encode_owners(map, year)?));
        }
        Ok(files)
    }

    fn paint(&self, map: &Map, named: &Named) -> Files {
        let (layers, settings) = (&self.ground.layers, &self.settings.preview);
        let bands = self.memo.parts("preview", (layers, settings));
        let paint = |is_political| package::paint(map, &named.world, is_political, settings, &bands);
        // Where there is no ground to show, the states are all the colour there is.
        let is_bare = layers.heights.is_none() && !self.settings.has_source(Role::Vegetation);
        let (preview, political) = parallel::join(
            || paint(is_bare || !named.world.board.is_fine_grained()),
            || layers.realms.as_ref().map(|_| ("political.png".into(), paint(true))),
        );
        [("preview.png".into(), preview)].into_iter().chain(political).collect()
    }

    fn next_ledger(&self, map: &Map, named: &Named, boards: &Boards) -> Result<Ledger> {
        let inputs = (&boards.cut, None::<&Output<_>>);
        let unedited = self.memo.stage("package", inputs, package::find_footprints).stored();
        let footprints = match &boards.edited {
            Some(edited) => self.memo.stage("package", (edited, Some(&unedited)), package::find_footprints).run()?,
            None => unedited.run()?,
        };
        Ok(package::next_ledger(self.ledger, map, &named.world, &named.names, &footprints))
    }
}
