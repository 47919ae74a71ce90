//! Whole journeys through the client, with the tests as the browser. HTTP calls go to the real
//! server. On a race's socket the test speaks for it, so that it can choose the order of messages.

mod beginners;
mod best_runs;
mod birds;
mod boards;
mod clock;
mod daily;
mod daily_level;
mod earned;
mod harness;
mod history;
mod host_page;
mod hosted_room;
mod input;
mod journey;
mod kiosk;
mod languages;
mod links;
mod live_board;
mod paused;
mod practice;
mod projector;
mod room;
mod scene;
mod screens;
mod shared_host;
mod shuffled;
mod sound;
mod storage;
mod themed;
mod travel;
mod viewer;
