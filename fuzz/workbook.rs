//! An import's options and the parts of an `.xlsx` or `.ods` file, with a zero byte between them.
#![no_main]

use rollhouse::fuzzing::{archive, read_table_file};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('\0');
    if let Some((options, workbook)) = parts.next().zip(archive(parts)) {
        read_table_file(options, &workbook);
    }
});
