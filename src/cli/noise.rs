//! `rollhouse noise`: a tile as a file, with no server.

use std::fs::File;
use std::io::{ErrorKind, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::mpsc::sync_channel;

use super::flags::{Flags, naming_the_flag};
use super::output::file_error;
use crate::engine::json::read_scalar;
use crate::formats::image::{Colours, Format, Joiner, Palette, TileFile, ValueRange};
use crate::formats::tables::read_text;
use crate::limits::TILE_PIECES_AHEAD_MAX;
use crate::operations::noise::flat::FlatOptions;
use crate::operations::noise::tile::TileRequest;
use crate::service::internal;
use crate::{Error, Result};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// f32, r16, png or png16; by default, as the file's extension says
    #[arg(long, value_parser = read_scalar::<Format>)]
    format: Option<Format>,
    /// The colours of a png: grey, terrain or biomes
    #[arg(long, default_value = "grey", value_parser = read_scalar::<Palette>)]
    palette: Palette,
    /// A png's colours for the values 0, 1, 2 and so on, such as 16407c,e2d4a0
    #[arg(long, alias = "colors", value_parser = read_scalar::<Colours>)]
    colours: Option<Colours>,
    /// The values of the lowest and the highest level; -1,1 by default
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, value_parser = read_scalar::<ValueRange>)]
    range: Option<ValueRange>,
    /// Samples in a row
    #[arg(long, default_value_t = 512)]
    width: u32,
    /// Rows
    #[arg(long, default_value_t = 512)]
    height: u32,
    /// The first column's coordinate
    #[arg(long, default_value_t = 0.0)]
    x: f64,
    /// The first row's coordinate
    #[arg(long, default_value_t = 0.0)]
    y: f64,
    /// Take a slice of 3D noise, at this depth
    #[arg(long)]
    z: Option<f64>,
    /// The distance between neighbouring samples
    #[arg(long, default_value_t = 1.0)]
    step: f64,
    /// Make the tile wrap at its edges
    #[arg(long)]
    seamless: bool,
    /// One for each core by default, and never more
    #[arg(long, value_name = "COUNT")]
    threads: Option<NonZeroUsize>,
    /// A file that holds the JSON of --noise
    #[arg(long, value_name = "FILE", conflicts_with = "noise", help_heading = "Noise")]
    noise_file: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Noise")]
    options: Flags<FlatOptions>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let file = arguments.file().map_err(naming_the_flag)?;
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let threads = arguments.threads.unwrap_or(cores).min(cores).get();
    let path = &arguments.output;
    if path != Path::new("-") {
        return write(&file, threads, File::create(path).map_err(|error| file_error(path, error))?, path);
    }
    if std::io::stdout().is_terminal() {
        return Err(Error::invalid("a tile is binary; send it to a pipe, or name a file with -o"));
    }
    write(&file, threads, std::io::stdout().lock(), Path::new("standard output"))
}

impl Arguments {
    fn file(&self) -> Result<TileFile> {
        let Self { width, height, x, y, z, step, seamless, palette, range, .. } = *self;
        let format = self.format.map_or_else(|| format_of(&self.output), Ok)?;
        let mut options = self.options.0.clone();
        if let Some(path) = &self.noise_file {
            options.noise = Some(read_text(path)?);
        }
        let colours = self.colours.clone();
        TileRequest { width, height, x, y, z, step, seamless, format, palette, colours, range }
            .file(&options.graph()?.1)
    }
}

fn format_of(path: &Path) -> Result<Format> {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "png" => Ok(Format::Png),
        "r16" => Ok(Format::R16),
        "" | "f32" | "r32" | "bin" => Ok(Format::F32),
        "raw" => {
            eprintln!(
                "warning: writing 32-bit floats, but Unity and Terrain3D read .raw as 16 bits; \
                 add --format r16 for those, or --format f32 to keep the floats"
            );
            Ok(Format::F32)
        }
        other => Err(Error::invalid(format!(
            "`.{other}` names no format; use .png, .f32 or .r16, or give --format"
        ))),
    }
}

/// The threads take the pieces in turn, and each waits while it is far ahead of the writer.
fn write(file: &TileFile, threads: usize, mut output: impl Write, name: &Path) -> Result<()> {
    let written: Result<std::io::Result<()>> = std::thread::scope(|scope| {
        let start = |first: usize| {
            let (sender, receiver) = sync_channel(TILE_PIECES_AHEAD_MAX);
            let mut own = (first..file.piece_count()).step_by(threads);
            scope.spawn(move || own.all(|index| sender.send(file.piece(index)).is_ok()));
            receiver
        };
        let receivers: Vec<_> = (0..threads.min(file.piece_count())).map(start).collect();
        let mut joiner = Joiner::default();
        for receiver in receivers.iter().cycle().take(file.piece_count()) {
            if let Err(error) = output.write_all(&joiner.join(receiver.recv().map_err(internal)??)) {
                return Ok(Err(error));
            }
        }
        Ok(output.flush())
    });
    written?.or_else(|error| {
        if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(file_error(name, error)) }
    })
}
