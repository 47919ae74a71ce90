//! Puts a site together.

use anyhow::Result;

use crate::files::{File, Files};
use crate::game::{Program, add_game, add_module};
use crate::page::{self, HOST_PAGE, NOT_FOUND_PAGE, Pages};
use crate::{Theme, install, preview, studio, words};

/// All that a browser downloads. Every URL in it is relative, so it works under any path.
pub struct Site {
    files: Vec<File>,
    content_security_policy: String,
}

impl Site {
    /// Builds the site. The same theme and program always give the same bytes.
    pub fn build(theme: &Theme, program: &Program) -> Result<Self> {
        let program = &Program { address: program.address.or(theme.address()), ..*program };
        // A browser stores `files` with the release, `late` when it needs them, and `unstored` never.
        let [mut files, mut late, mut unstored] = [(); 3].map(|()| Files::default());
        let mut config = add_game(&mut files, &mut late, theme, program)?;
        let bird = install::large_bird(theme)?;
        let links = install::add_manifest(&mut files, theme, &bird)?;
        let mut preview = unstored.add_asset("preview", "png", preview::draw(theme, &bird)?);
        if let Some(address) = program.address {
            preview = address.of_file(&preview);
        }
        let mut host_styles = None;
        if let Some(module) = program.host {
            let mut host = add_module(&mut late, "host", module)?;
            let words = serde_json::to_vec(&words::load()?.host)?;
            host["words"] = late.add_asset("host", "json", words).into();
            host_styles = Some(late.add_asset("host", "css", page::host_styles()?));
            host["styles"] = host_styles.clone().into();
            config["modules"]["host"] = host;
        }

        unstored.add("licences.txt", program.studio.map_or(program.licences, |it| it.licences));

        let mut pages = Pages::default();
        let values = pages.values(theme, &config, &links, &preview)?;
        unstored.add(NOT_FOUND_PAGE, pages.not_found(&values, theme)?);
        if let Some(styles) = host_styles {
            unstored.add(HOST_PAGE, pages.host(&values, &styles)?);
        }
        let game = pages.game(&values, program.starter)?;
        install::add_page_and_service_worker(&mut files, &late, &game)?;
        let mut all = Files([unstored.0, late.0, files.0].concat());
        if let Some(code) = program.studio {
            studio::add(&mut all, &mut pages, code, program, &links, theme.id())?;
        }
        let content_security_policy = pages.content_security_policy(program.studio.is_some());
        Ok(Self { files: all.0, content_security_policy })
    }

    /// The files. The page is `index.html`.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.files.iter()
    }

    /// The `Content-Security-Policy` header for a server to send with the files.
    pub fn content_security_policy(&self) -> &str {
        &self.content_security_policy
    }
}
