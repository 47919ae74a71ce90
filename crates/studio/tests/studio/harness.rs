use image::{ImageFormat, Rgb, RgbImage};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::rc::Rc;
use std::sync::Mutex;
use wingbeat_draft::{Job, JobError, Outcome, ZipKind};
use wingbeat_shell::app::App;
use wingbeat_shell::event::Cue;
use wingbeat_shell::playfield::{Launch, System};
use wingbeat_shell::storage::{Storage, StorageError};
use wingbeat_shell::text::Text;
use wingbeat_shell::time::Now;
use wingbeat_sim::{Effort, Level, Replay, solve_level};
use wingbeat_studio::art::{ArtAction, ArtView};
use wingbeat_studio::course::{CourseAction, CourseView, StripAction};
use wingbeat_studio::{Action, Effect, Event, IncomingFile, JobRequest, Panel, Studio};
use wingbeat_workshop::{LastUsed, Workshop};

pub const GAME: &str = "https://example.org/play/";
pub const BLUE: [u8; 3] = [0x15, 0x46, 0xc8];
pub const ORANGE: [u8; 3] = [0xff, 0x7a, 0x1a];

/// What outlives a tab.
#[derive(Default)]
pub struct Disk {
    pub texts: RefCell<BTreeMap<String, String>>,
    pub files: RefCell<BTreeMap<String, Vec<u8>>>,
    pub last_used: RefCell<String>,
    /// In days.
    pub today: Cell<u32>,
    pub is_full: Cell<bool>,
}

/// What outlives a reload of one tab.
#[derive(Clone, Default)]
pub struct Session(pub Rc<Disk>);

thread_local! {
    static NEXT_RANDOM: Cell<u64> = const { Cell::new(1) };
}

impl Storage for Session {
    fn get(&self, key: &str) -> Result<Option<String>, StorageError> {
        self.0.get(key)
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StorageError> {
        self.0.set(key, text)
    }
}

impl Storage for Disk {
    fn get(&self, key: &str) -> Result<Option<String>, StorageError> {
        Ok(self.texts.borrow().get(key).cloned())
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StorageError> {
        if self.is_full.get() {
            return Err(StorageError::Full);
        }
        self.texts.borrow_mut().insert(key.into(), text.into());
        Ok(())
    }
}

pub struct Maker {
    pub studio: Studio,
    pub disk: Rc<Disk>,
    pub session: Session,
    workshop: Workshop,
    received: Vec<Vec<u8>>,
    /// While this holds, the workshop leaves `request` undone.
    pub is_workshop_slow: bool,
    pub request: Option<JobRequest>,
    pub jobs_done: usize,
    /// It moves on a second with each action.
    pub now: f64,
    /// The entries that the studio has added to the browser's history.
    pub entries: i32,
    pub previewed: serde_json::Value,
    pub cue: Option<Cue>,
    pub downloads: Vec<(String, Vec<u8>)>,
    pub played: Vec<Vec<u8>>,
}

impl Maker {
    pub fn new() -> Maker {
        Maker::on(Rc::default(), "")
    }

    /// In a new tab.
    pub fn on(disk: Rc<Disk>, fragment: &str) -> Maker {
        Maker::in_tab(disk, Session::default(), fragment)
    }

    pub fn in_tab(disk: Rc<Disk>, session: Session, fragment: &str) -> Maker {
        let address = format!("{GAME}studio/{fragment}");
        let launch = Launch {
            storage: disk.clone(),
            random: Box::new(|| NEXT_RANDOM.replace(NEXT_RANDOM.get() + 1)),
            address: address.clone(),
            languages: vec!["en".into()],
            ruleset: Default::default(),
            system: System { reduced_motion: false, high_contrast: false, languages: Vec::new() },
            now: Now { page: 0.0, date: 0 },
        };
        let mut workshop = Workshop::default();
        workshop.game = ["let starter", "export let b", "client", "licences"].map(Vec::from).into();
        let mut maker = Maker {
            studio: Studio::new(launch, Box::new(session.clone()), GAME.into()),
            session,
            disk,
            workshop,
            received: Vec::new(),
            is_workshop_slow: false,
            request: None,
            jobs_done: 0,
            now: 0.0,
            entries: 0,
            previewed: Default::default(),
            cue: None,
            downloads: Vec::new(),
            played: Vec::new(),
        };
        maker.send(Event::Addressed(address));
        maker.send(Event::PreviewReady);
        maker
    }

    pub fn reloaded(&mut self) -> Maker {
        self.send(Event::Hidden);
        let fragment = format!("#{}", self.studio.view().tab.name());
        Maker::in_tab(self.disk.clone(), self.session.clone(), &fragment)
    }

    pub fn second_tab(&self) -> Maker {
        Maker::on(self.disk.clone(), "")
    }

    pub fn send(&mut self, event: Event) {
        for effect in self.studio.update(event, Now { page: self.now, date: 0 }) {
            let output = || self.workshop.outputs[0].bytes.clone();
            match effect {
                Effect::Work(request) => {
                    assert!(self.request.replace(request).is_none(), "two jobs at once")
                }
                Effect::KeepPreviewTheme => {
                    self.previewed = serde_json::from_slice(&output()).unwrap()
                }
                Effect::Cue(cue) => self.cue = Some(cue),
                Effect::Play => self.played.push(output()),
                Effect::SaveOutput(name) => self.downloads.push((name, output())),
                Effect::SaveText(name, text) => self.downloads.push((name, text.into())),
                Effect::PushAddress => self.entries += 1,
                Effect::GoBack => self.entries -= 1,
                _ => {}
            }
        }
        if !self.is_workshop_slow {
            self.catch_up();
        }
    }

    /// As `worker.js` does it.
    pub fn catch_up(&mut self) {
        self.is_workshop_slow = false;
        let Some(JobRequest { job, file, needs, may_delete }) = self.request.take() else { return };
        let mut files = self.disk.files.take();
        for (id, bytes) in files.iter().filter(|(id, _)| needs.contains(id)) {
            self.workshop.restore(id.clone(), bytes.clone());
        }
        let result = self.work(job, file.map(|it| self.received[it].clone()).unwrap_or_default());
        files.extend(self.workshop.files().map(|(id, bytes)| (id.clone(), bytes.clone())));
        let stored = Vec::from_iter(files.keys().cloned());
        let held = self.workshop.files().map(|(id, _)| id.clone()).collect();
        let mut last_used = LastUsed::parse(&self.disk.last_used.take());
        let in_use = if may_delete { held } else { stored.clone() };
        for id in last_used.update(stored, in_use, self.disk.today.get()) {
            files.remove(&id);
        }
        self.disk.last_used.replace(last_used.to_json());
        self.disk.files.replace(files);
        self.jobs_done += 1;
        self.send(Event::Worked(result, true));
    }

    /// The autopilot's search is slow and depends on the course alone, so the tests share its results.
    fn work(&mut self, job: Job, file: Vec<u8>) -> Result<Outcome, JobError> {
        static SEARCHES: Mutex<Vec<(Job, Outcome)>> = Mutex::new(Vec::new());
        if let Some((_, outcome)) = SEARCHES.lock().unwrap().iter().find(|(done, _)| *done == job) {
            return Ok(outcome.clone());
        }
        let outcome = self.workshop.work(&job, file)?;
        if matches!(job, Job::Check(_) | Job::CountFewestFlaps(_)) {
            SEARCHES.lock().unwrap().push((job, outcome.clone()));
        }
        Ok(outcome)
    }

    pub fn act(&mut self, action: Action) {
        self.now += 1000.0;
        self.send(Event::Act(action));
    }

    pub fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        self.drop_files(&[(name, bytes)]);
    }

    pub fn drop_files(&mut self, files: &[(&str, &[u8])]) {
        let incoming = |&(name, bytes): &(&str, &[u8])| {
            let media_type = match name.rsplit('.').next() {
                Some("png" | "jpg" | "svg") => "image/any",
                Some("wav" | "mp3") => "audio/any",
                _ => "",
            };
            self.received.push(bytes.into());
            let (number, bytes) = (self.received.len() - 1, bytes.len() as u64);
            IncomingFile { number, name: name.into(), media_type: media_type.into(), bytes }
        };
        let files = files.iter().map(incoming).collect();
        self.send(Event::Received(files));
    }

    pub fn drop_art(&mut self, slot: &str, name: &str, bytes: &[u8]) {
        self.act(Action::Open(wingbeat_studio::Tab::Art));
        self.act(Action::Art(ArtAction::Choose(slot.into())));
        self.drop_file(name, bytes);
    }

    pub fn download(&mut self, kind: ZipKind) -> Vec<u8> {
        self.act(Action::Download(kind));
        self.downloads.pop().unwrap_or_else(|| panic!("{}", self.notice())).1
    }

    pub fn theme_file(&mut self, path: &str) -> Vec<u8> {
        unzip(&self.download(ZipKind::Theme)).remove(path).expect(path)
    }

    /// The `theme.zip` that a visitor of its site can download.
    pub fn public_theme(&mut self) -> Vec<u8> {
        unzip(&self.download(ZipKind::Site)).remove("theme.zip").unwrap()
    }

    pub fn art(&self) -> ArtView {
        let Panel::Art(view) = self.studio.view().panel else { panic!("another tab is open") };
        view
    }

    pub fn editor(&self) -> CourseView {
        let Panel::Course(view) = self.studio.view().panel else { panic!("another tab is open") };
        *view
    }

    pub fn course(&mut self, action: CourseAction) {
        self.act(Action::Course(action));
    }

    pub fn strip(&mut self, action: StripAction) {
        self.course(CourseAction::Strip(action));
    }

    pub fn add(&mut self, key: &str) {
        self.strip(StripAction::Add(key.into()));
    }

    pub fn previewed_level(&self) -> Level {
        let Some(Cue::Fly(code)) = &self.cue else { panic!("the preview shows {:?}", self.cue) };
        Replay::from_trusted_code(code).unwrap().level
    }

    /// Flies what the preview shows, to its end.
    pub fn finish(&mut self) {
        let level = self.previewed_level();
        let run = Replay::new(level.clone(), solve_level(&level, Effort::Bounded).flaps);
        assert!(run.fly().has_finished());
        self.send(Event::Finished(run.to_code()));
    }

    /// In English, with its detail, or empty.
    pub fn notice(&self) -> String {
        self.studio
            .view()
            .notice
            .map(|it| format!("{} {}", english(&it.text), it.detail))
            .unwrap_or_default()
    }
}

pub fn english(text: &Text) -> String {
    text.spell(&|key| wingbeat_shell::words::english(key).unwrap().into())
}

pub fn unzip(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let read = |place| {
        let (mut file, mut bytes) = (archive.by_index(place).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.enclosed_name().unwrap().to_string_lossy().into(), bytes)
    };
    (0..zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(read).collect()
}

/// On white, a blue oblong with an orange left end, and a white hole in its middle.
pub fn logo() -> Vec<u8> {
    let image = RgbImage::from_fn(300, 160, |x, y| match (x, y) {
        (140..160, 70..90) => Rgb([255; 3]),
        (30..90, 30..130) => Rgb(ORANGE),
        (90..270, 30..130) => Rgb(BLUE),
        _ => Rgb([255; 3]),
    });
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

pub fn wav() -> Vec<u8> {
    wingbeat_site::built_in_wav(wingbeat_sound::Sound::Point).unwrap()
}
