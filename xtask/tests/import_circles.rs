//! No file, and no folder, of any crate imports itself by way of others. Each can then be read
//! after those that it uses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};

/// A module's path from its crate's root, which is the empty one.
type Module = Vec<String>;

/// The paths that one file names.
#[derive(Default)]
struct Names {
    children: Vec<String>,
    imported: Vec<Vec<String>>,
    /// These only pass a name on, so an import is followed through them.
    reexported: Vec<Vec<String>>,
}

impl Visit<'_> for Names {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        let is_for_tests = module.attrs.iter().any(|it| it.path().is_ident("cfg"));
        if module.content.is_none() && !is_for_tests {
            self.children.push(module.ident.to_string());
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        let is_private = matches!(item.vis, Visibility::Inherited);
        let list = if is_private { &mut self.imported } else { &mut self.reexported };
        list.extend(leaves(&item.tree));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.imported.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

fn leaves(tree: &UseTree) -> Vec<Vec<String>> {
    match tree {
        UseTree::Path(path) => {
            let start = vec![path.ident.to_string()];
            leaves(&path.tree).into_iter().map(|rest| [start.clone(), rest].concat()).collect()
        }
        UseTree::Name(name) => vec![vec![name.ident.to_string()]],
        UseTree::Rename(name) => vec![vec![name.ident.to_string()]],
        UseTree::Glob(_) => vec![Vec::new()],
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
    }
}

struct Crate(BTreeMap<Module, Names>);

impl Crate {
    fn read(source_of: &impl Fn(&Module) -> String) -> Crate {
        let (mut modules, mut pending) = (BTreeMap::new(), vec![Module::new()]);
        while let Some(module) = pending.pop() {
            let mut names = Names::default();
            names.visit_file(&syn::parse_file(&source_of(&module)).unwrap());
            let children = names.children.iter().cloned();
            pending.extend(children.map(|child| [module.clone(), vec![child]].concat()));
            modules.insert(module, names);
        }
        Crate(modules)
    }

    /// The module that defines what `path` names in `from`. That is `from` for another crate's.
    fn resolve(&self, from: &Module, path: &[String]) -> Module {
        let mut module = from.clone();
        for name in path {
            let names = &self.0[&module];
            match name.as_str() {
                "crate" => module.clear(),
                "super" => _ = module.pop(),
                "self" => {}
                _ if names.children.contains(name) => module.push(name.clone()),
                _ => {
                    let origin = names.reexported.iter().find(|it| it.last() == Some(name));
                    return origin.map_or(module.clone(), |origin| self.resolve(&module, origin));
                }
            }
        }
        module
    }

    /// The imports that lie on a circle, with whatever is deeper than `depth` counted as its folder.
    fn circles(&self, depth: usize) -> BTreeSet<(String, String)> {
        let name = |module: &Module| module[..depth.min(module.len())].join("::");
        let mut imports = BTreeSet::new();
        for (module, names) in &self.0 {
            let used = names.imported.iter().map(|path| name(&self.resolve(module, path)));
            imports.extend(used.filter(|it| *it != name(module)).map(|it| (name(module), it)));
        }
        let leads = |from: &String, to: &String| {
            let (mut seen, mut pending) = (BTreeSet::new(), vec![from]);
            while let Some(module) = pending.pop() {
                let used = imports.iter().filter(|(user, _)| user == module).map(|(_, it)| it);
                pending.extend(used.filter(|it| seen.insert(*it)));
            }
            seen.contains(to)
        };
        imports.iter().filter(|(user, used)| leads(used, user)).cloned().collect()
    }
}

#[test]
fn no_crate_has_an_import_circle() {
    let crates = Path::new("../crates");
    let mut found = BTreeSet::new();
    for folder in crates.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let source_of = |module: &Module| {
            let files = match module.join("/") {
                root if root.is_empty() => ["lib.rs".into(), "main.rs".into()],
                path => [format!("{path}.rs"), format!("{path}/mod.rs")],
            };
            let read = |file| std::fs::read_to_string(folder.join("src").join(file)).ok();
            files.into_iter().find_map(read).unwrap()
        };
        let (name, modules) = (folder.file_name().unwrap().display(), Crate::read(&source_of));
        let circles = (1..=4).flat_map(|depth| modules.circles(depth));
        found.extend(circles.map(|(user, used)| format!("{name}: {user} uses {used}")));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_circle_is_found_through_a_reexport_and_between_folders() {
    let modules = Crate::read(&|module| {
        String::from(match &*module.join("::") {
            "" => "mod a; mod b; pub use a::one::One;",
            "a" => "pub mod one; mod two;",
            "a::two" => "fn two() { crate::b::call() }",
            "b" => "use crate::One;",
            _ => "",
        })
    });
    assert_eq!(modules.circles(2), BTreeSet::new());
    let between_folders = [("a".into(), "b".into()), ("b".into(), "a".into())];
    assert_eq!(modules.circles(1), between_folders.into());
}
