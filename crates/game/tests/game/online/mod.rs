mod boards;
mod invitation;
mod room;
