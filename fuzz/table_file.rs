//! An import's options on the first line, and a table file after it.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(end) = bytes.iter().position(|&byte| byte == b'\n') {
        rollhouse::fuzzing::read_table_file(&String::from_utf8_lossy(&bytes[..end]), &bytes[end + 1..]);
    }
});
