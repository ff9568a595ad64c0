//! An import sets aside as much memory as it takes.

use super::small_server;

/// A sheet of this many rows, in tables of `entries`.
fn sheet(rows: usize, entries: usize) -> String {
    let lines = (0..rows).map(|row| format!("t{},Item {row},{},1-3\n", row / entries, row % 90 + 1));
    "Table,Item,Weight,Quantity\n".to_owned() + &lines.collect::<String>()
}

#[test]
fn an_import_takes_no_more_memory_than_it_sets_aside() {
    for (query, rows, entries) in [("", 40_000, 40_000), ("", 8_000, 1), ("?dry_run=true", 40_000, 40_000)] {
        let server = small_server(&[]);
        let import = |sheet: String| {
            let request = server.request("POST", &format!("/v1/tables/import{query}"));
            request.header("content-type", "text/csv").body(sheet).send().ok();
        };
        // The first one also reads the program's code into memory.
        import(sheet(10, 10));
        let before = server.memory_bytes("VmRSS");
        let mut set_aside = 0;
        std::thread::scope(|scope| {
            let importing = scope.spawn(|| import(sheet(rows, entries)));
            while !importing.is_finished() {
                set_aside = set_aside.max(server.metric("rollhouse_buffered_bytes") as usize);
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
        });
        let added = server.memory_bytes("VmHWM") - before;
        assert!(added <= set_aside, "{rows} rows{query}: {} MiB for {}", added >> 20, set_aside >> 20);
    }
}
