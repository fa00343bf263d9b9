//! From the sources to the layers. A source is read only if something that needs it is not remembered, and a
//! transient compiler frees them all on leaving here.

use marchland_geo::parallel;
use marchland_package::{Method, Package};
use marchland_recipe::tables::{Role, Source};
use marchland_recipe::{Error, Recipe, Result, Spanned};

use super::plans;
use super::shipping::Shipped;
use crate::cut::{self, Board, Partition, merge, painted};
use crate::host::{Blob, Host};
use crate::layers::{self, Canvas, Layers};
use crate::measure::{Census, take_census};
use crate::memo::{Log, Memo, Output, Stage, WithLog};
use crate::sources::{self, Contents, DatePlan, Gazetteer, KeyedNames, Need, SourcePlan, Towns};

/// All that later stages know of the sources.
pub(super) struct Groundwork {
    pub canvas: Output<Canvas>,
    pub layers: Output<Layers>,
    /// As the sources list them, which is what the cut goes by.
    pub listed_towns: Output<Towns>,
    /// With their names in the map's year.
    pub towns: Output<Towns>,
    pub gazetteer: Output<Gazetteer>,
    pub keyed_names: Output<KeyedNames>,
    pub census: Output<Census>,
    pub start: Start,
    pub credits: String,
}

/// What a method starts its cut from, beside the layers.
pub(super) enum Start {
    Seeds,
    Units(Output<Board>),
    Provinces(Output<Partition>),
    /// Nothing is cut.
    Package(Shipped),
}

impl Groundwork {
    pub fn lay(memo: &Memo, host: &dyn Host, recipe: &Recipe) -> Result<Self> {
        let settings = recipe.settings();
        let (grid, cut) = (settings.grid.get_ref(), settings.cut.get_ref());
        let all = source_plans(host, recipe)?;
        if let Some(package) = all.iter().find(|plan| plan.role.is_whole_map()) {
            let names = all.iter().filter(|plan| plan.role == Role::Names);
            let names: Vec<_> =
                names.map(|plan| memo.stage("sources", (plan, None::<&Need>, WithLog), sources::read)).collect();
            let names = memo.stage("gazetteer", (names.iter().collect::<Vec<_>>(),), sources::keyed_names).run()?;
            return Self::of_package(memo, host, recipe, &package.blob, names).map_err(|it| it.at_source(package.name));
        }

        // The source that is cut may set the grid, which says what is needed of the rest. Embedded shapes within given
        // bounds do not, so they are read side by side with the rest.
        let is_cut = |plan: &SourcePlan| plan.role == cut.role();
        let is_own = |plan: &SourcePlan| is_cut(plan) && !plan.source.is_embedded();
        let is_needed = grid.bounds.is_none() || grid.is_flat() || all.iter().any(is_own);
        let sets_grid = is_needed && !settings.computes(Role::Land);
        let (first, rest): (Vec<_>, Vec<_>) = all.iter().partition(|plan| sets_grid && is_cut(plan));
        let base = memo.stage("sources", (&first[..], grid.is_flat().then_some(grid), WithLog), sources::read_base);
        let plan = plans::canvas(settings);
        let canvas = memo.stage("grid", (sets_grid.then_some(&base), &plan), Canvas::lay_out).stored().run()?;
        canvas.check_size(host.most_pixels())?;

        let need = canvas.need();
        let read = |plan| memo.stage("sources", (plan, Some(&need), WithLog), sources::read);
        let rest: Vec<(&SourcePlan, Stage<Contents>)> = rest.into_iter().map(|plan| (plan, read(plan))).collect();
        let each =
            sets_grid.then_some((cut.role(), &base)).into_iter().chain(rest.iter().map(|(plan, it)| (plan.role, it)));
        let each: Vec<(Role, &Stage<Contents>)> = each.collect();
        let such = |is_wanted: &dyn Fn(Role) -> bool| -> Vec<&Stage<Contents>> {
            each.iter().filter(|(role, _)| is_wanted(*role)).map(|&(_, stage)| stage).collect()
        };
        let of = |roles: &[Role]| such(&|role| roles.contains(&role));

        let gather = |all: Vec<&Contents>, canvas: &Canvas| Ok(Towns::gather(&all, &canvas.grid));
        let towns = memo.stage("towns", (of(&[Role::Cities, Role::PlaceNames]), &canvas), gather).stored();
        let lends =
            |plan: &SourcePlan| is_in_gazetteer(plan.role) && (plan.source.is_own() || !settings.names.only_own);
        let lenders: Vec<_> = rest.iter().filter(|(plan, _)| lends(plan)).map(|(_, stage)| stage).collect();
        let gazetteer = memo.stage("gazetteer", (lenders,), Gazetteer::gather).stored();

        let plan = plans::painted(settings);
        let inputs = (of(&[Role::Units, Role::Definitions, Role::Land, Role::Lakes]), &canvas, &plan, WithLog);
        let provinces = memo.stage("provinces", inputs, painted::import).stored();
        let surface = memo.stage("provinces", (&provinces,), |provinces| Ok(provinces.surface()));

        let plan = plans::layers(settings);
        let lists = || memo.stage("gazetteer", (of(&[Role::Names]),), sources::name_lists).run();
        let lists = plan.tongues.as_ref().map(|_| lists()).transpose()?.map(|lists| lists.known_by_content());
        let inputs = (
            such(&is_drawn),
            &canvas,
            (cut.method == Method::Painted).then_some(&surface),
            plan.realms.is_some().then_some(&towns),
            lists.as_ref(),
            &plan,
            WithLog,
        );
        let layers = memo.stage("layers", inputs, layers::draw).stored();
        let inputs = (of(&[Role::Units]), &canvas, &settings.merge, WithLog);
        let units = memo.stage("topology", inputs, merge::draw_units).stored();
        if !layers.is_remembered() {
            let is_long = |(role, _): &(Role, _)| usize::from(matches!(role, Role::Units | Role::Cities));
            parallel::largest_first(&each, is_long, &|(_, source)| source.prepare());
            // These three have much that is one thread's work. What they share is heard first, in one order.
            for source in of(&[Role::Units, Role::Cities, Role::PlaceNames]) {
                source.run()?;
            }
            let others = || {
                if cut.method == Method::Merge {
                    units.prepare();
                }
                if plan.realms.is_none() && !settings.computes(Role::Cities) {
                    towns.prepare();
                }
            };
            parallel::join(|| layers.prepare(), others);
        }

        let start = match cut.method {
            Method::Merge => Start::Units(units.run()?),
            Method::Painted => Start::Provinces(provinces.run()?),
            _ => Start::Seeds,
        };
        let founded = memo.stage("towns", (&layers,), Layers::founded_towns);
        let with_founded =
            memo.stage("towns", ([of(&[Role::PlaceNames]), vec![&founded]].concat(), &canvas), gather).stored();
        let towns = if settings.computes(Role::Cities) { with_founded.run()? } else { towns.run()? };
        let (gazetteer, layers) = (gazetteer.run()?, layers.run()?);
        let inputs = (&towns, &layers, &settings.sizes.city_people, &settings.people.offshore_km, WithLog);
        memo.stage("towns", inputs, layers::warn_of_stray_towns).stored().run()?;
        let credits = recipe.credits(all.iter().map(|plan| plan.name));
        let keyed_names = memo.stage("gazetteer", (of(&[Role::Names]),), sources::keyed_names).stored().run()?;

        let plan = plans::dates(settings);
        let date = |towns: &Towns, gazetteer: &Gazetteer, canvas: &Canvas, plan: &DatePlan, log: Log| {
            sources::date_towns(towns, gazetteer, &canvas.grid, plan, log)
        };
        let dated = match plan.only_own || !plan.founded.is_empty() || !gazetteer.chronicle.is_empty() {
            true => memo.stage("towns", (&towns, &gazetteer, &canvas, &plan, WithLog), date).stored().run()?,
            false => towns.clone(),
        };
        let census = memo.stage("people", (of(&[Role::Units]), &towns, &dated, &layers), take_census).stored().run()?;
        let canvas = canvas.clone();
        Ok(Self { canvas, layers, listed_towns: towns, towns: dated, gazetteer, keyed_names, census, start, credits })
    }

    /// The package stands for every source, and has its own credits.
    fn of_package(
        memo: &Memo,
        host: &dyn Host,
        recipe: &Recipe,
        files: &Blob,
        keyed_names: Output<KeyedNames>,
    ) -> Result<Self> {
        let settings = recipe.settings();
        let package = memo.stage("sources", (files,), sources::package::open).run()?;
        let (method, cut) = (package.map.manifest.method, &settings.cut);
        if method != cut.get_ref().method {
            let error = Error::new(format!("the package was cut by the method `{method}`, which cannot be changed"));
            return Err(error.at(cut.span()).hint(format!("set `cut.method = \"{method}\"`")));
        }
        let check = |it: &Package| sources::package::checked_image(it, cut::shipped::keeps_faults(it));
        let image = memo.stage("sources", (&package,), check).stored();

        let canvas = memo.stage("grid", (&package, &plans::canvas(settings)), Canvas::of_package).run()?;
        canvas.check_size(host.most_pixels()).map_err(|error| Error::new(error.message))?;
        let inputs = (&package, &image, &canvas, &settings.relief);
        let layers = memo.stage("layers", inputs, layers::shipped::draw).stored().run()?;
        let earth = (method == Method::Merge).then(|| host.built_in("land.zip")).transpose()?;
        let board =
            memo.stage("board", (&package, &image, &layers, earth.as_ref()), cut::shipped::board).stored().run()?;

        let none = Vec::<&Stage<Contents>>::new;
        let towns = memo.stage("towns", (&package,), sources::package::towns).run()?;
        let gazetteer = memo.stage("gazetteer", (none(),), Gazetteer::gather).run()?;
        let census = memo.stage("people", (none(), &towns, &towns, &layers), take_census).run()?;
        let start = Start::Package(Shipped::new(package.clone(), board, recipe)?);
        let (listed_towns, credits) = (towns.clone(), String::new());
        Ok(Self { canvas, layers, listed_towns, towns, gazetteer, keyed_names, census, start, credits })
    }

    /// The package that the map starts from, if it does.
    pub fn shipped(&self) -> Option<&Shipped> {
        if let Start::Package(shipped) = &self.start { Some(shipped) } else { None }
    }
}

/// Whether the layers are drawn from sources of a role.
fn is_drawn(role: Role) -> bool {
    role == Role::Lakes || !is_in_gazetteer(role) && !matches!(role, Role::Cities | Role::Definitions)
}

fn is_in_gazetteer(role: Role) -> bool {
    matches!(role, Role::Lakes | Role::Seas | Role::PlaceNames | Role::Names | Role::Lands | Role::Chronicle)
}

/// The source that is named for its role comes first, and the others of that role are laid on it.
fn source_plans<'a>(host: &dyn Host, recipe: &'a Recipe) -> Result<Vec<SourcePlan<'a>>> {
    let mut entries: Vec<_> = recipe.settings().sources.iter().collect();
    entries.sort_by_key(|(name, source)| !source.is_named_for_its_role(name));
    let plan =
        |(name, source): (&'a Spanned<String>, _)| source_plan(name, source, host.source(name.get_ref())?, recipe);
    entries.into_iter().map(plan).collect()
}

fn source_plan<'a>(
    name: &'a Spanned<String>,
    source: &'a Source,
    blob: Blob,
    recipe: &Recipe,
) -> Result<SourcePlan<'a>> {
    Ok(SourcePlan {
        name: name.get_ref(),
        source,
        role: source.role(name)?,
        blob,
        years: recipe.settings().years(),
        is_flat: recipe.settings().grid.get_ref().is_flat(),
        is_own_table: recipe.is_own(name.span()),
        is_own_amendment: source.amend.iter().map(|amendment| recipe.is_own(amendment.span())).collect(),
    })
}

/// Says whether some files can be read as one of a recipe's sources, so that a host need not keep what cannot.
pub fn try_source(name: &Spanned<String>, source: &Source, blob: Blob, recipe: &Recipe) -> Result<()> {
    sources::try_reading(&source_plan(name, source, blob, recipe)?)
}
