//! Signing keys, their rotation, and voiding.

use serde_json::{Value, json};

use super::{
    Proof, SIGNING_KEY, changed, commit, committed, jws_part, replicas, send, ten_pull, text, with_banner,
};
use crate::support::{Database, Server, at_once, error_of, eventually, output_of, rollhouse};

on_both_stores!(
    a_key_is_made_once_and_old_ones_stay_listed,
    voiding_ends_every_unspent_secret_and_is_reported,
    an_import_keeps_the_chain_and_the_public_keys_but_no_secret,
);

/// The thumbprint that RFC 8037 gives for [`SIGNING_KEY`].
const KEY_ID: &str = "kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k";

fn key_ids(server: &Server) -> Vec<String> {
    server.get("/.well-known/jwks.json").ok()["keys"]
        .as_array()
        .unwrap()
        .iter()
        .map(|key| text(&key["kid"]))
        .collect()
}

fn signer(attempt: &Value) -> String {
    text(&jws_part(&text(&attempt["commitment"]), 0)["kid"])
}

fn run(database: &Database, arguments: &[&str]) -> String {
    output_of(rollhouse().args(arguments).args(["--database", &database.url()]))
}

fn a_key_is_made_once_and_old_ones_stay_listed(database: &Database) {
    let servers = replicas(database);
    let made = at_once(8, |index| key_ids(&servers[index % 2]));
    assert!(made.iter().all(|ids| ids.len() == 1 && *ids == made[0]), "{made:?}");
    let mut proof = Proof::default();
    proof.roll(&servers[0], &ten_pull());

    let before = commit(&servers[0], &ten_pull());
    let rotated = run(database, &["fair", "rotate"]).split_whitespace().last().unwrap().to_owned();
    eventually("both sign with it", || {
        servers.iter().all(|server| signer(&commit(server, &ten_pull())) == rotated)
    });
    let entry = &servers[0].get("/v1/audit?action=rotate").ok()["items"][0];
    assert_eq!(*entry, json!({"time": entry["time"], "action": "rotate", "kid": rotated}));
    let reply = send(&servers[1], &before).ok();
    proof.add(&servers[1], before, &reply);

    let given = Server::spawn(
        Server::command().env("ROLLHOUSE_DATABASE", database.url()).env("ROLLHOUSE_SIGNING_KEY", SIGNING_KEY),
    );
    let attempt = commit(&given, &ten_pull());
    assert_eq!(signer(&attempt), KEY_ID);
    let reply = send(&servers[1], &attempt).ok();
    proof.add(&servers[0], attempt, &reply);
    assert_eq!(key_ids(&servers[0]), [KEY_ID, &rotated, &made[0][0]]);
    proof.assert_finds(&[]);
    assert_eq!(
        database.number(&format!("SELECT count(*) FROM fair_rolls WHERE signing_key = '{SIGNING_KEY}'")),
        0
    );

    proof.jwks["keys"].as_array_mut().unwrap().remove(0);
    assert!(proof.assert_finds(&["3 signature failed"]).contains(KEY_ID));
}

#[test]
fn a_given_key_is_hex_or_pem_and_a_bad_one_is_not_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("key");
    let pem = "-----BEGIN PRIVATE KEY-----\r\nMC4CAQAwBQYDK2VwBCIEIJ1hsZ3v/VpguoRK9JLsLMREScVpezJpGXA7rAMcrn9g\r\n-----END PRIVATE KEY-----\r\n";
    for content in [pem, &format!("\u{feff}{}\n", SIGNING_KEY.to_uppercase())] {
        std::fs::write(&file, content).unwrap();
        let server = Server::spawn(Server::command().env("ROLLHOUSE_SIGNING_KEY_FILE", &file));
        let x = "11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo";
        assert_eq!(
            server.get("/.well-known/jwks.json").ok(),
            json!({"keys": [{"kty": "OKP", "crv": "Ed25519", "x": x, "kid": KEY_ID, "alg": "EdDSA", "use": "sig"}]})
        );
    }
    let refusal = error_of(Server::command().env("ROLLHOUSE_SIGNING_KEY", &SIGNING_KEY[2..]));
    assert!(refusal.contains("openssl rand -hex 32") && !refusal.contains(&SIGNING_KEY[2..12]), "{refusal}");
    let mut both = Server::command();
    both.env("ROLLHOUSE_SIGNING_KEY", SIGNING_KEY).env("ROLLHOUSE_SIGNING_KEY_FILE", &file);
    assert!(error_of(&mut both).contains("unset one"));
    std::fs::write(&file, "").unwrap();
    assert!(error_of(Server::command().env("ROLLHOUSE_SIGNING_KEY_FILE", &file)).contains("empty"));
}

fn voiding_ends_every_unspent_secret_and_is_reported(database: &Database) {
    let servers = replicas(database);
    let mut proof = Proof::default();
    proof.roll(&servers[0], &ten_pull());
    let voided = commit(&servers[0], &ten_pull());
    let time = run(database, &["fair", "void", "--reason", "failover"])
        .split_whitespace()
        .last()
        .unwrap()
        .to_owned();
    assert_eq!(
        servers[0].get("/v1/audit").ok()["items"][0],
        json!({"time": time, "action": "void", "reason": "failover"})
    );
    for server in &servers {
        let problem = send(server, &voided).refused(409, "commitment_mismatch");
        assert!(text(&problem["detail"]).contains("voided"), "{problem}");
    }
    let receipt = proof.roll(&servers[1], &ten_pull());
    assert_eq!(receipt["voided_at"], time);
    assert_ne!(committed(&proof.kept[1])["secret_hash"], committed(&voided)["secret_hash"]);
    proof.roll(&servers[0], &ten_pull());
    assert!(proof.assert_finds(&["2 voided not_proven"]).contains(&time));

    proof.receipts.remove(0);
    proof.kept.remove(0);
    proof.assert_finds(&[]);
    proof.kept.push(voided);
    proof.assert_finds(&["2 voided not_proven"]);
}

fn an_import_keeps_the_chain_and_the_public_keys_but_no_secret(database: &Database) {
    let source = Database::sqlite();
    let server = with_banner(Server::on(&source));
    let request = json!({"table": "pool"});
    let mut proof = Proof::default();
    proof.roll(&server, &request);
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    run(&source, &["export", "--output", path]);
    // The export is a backup that loses this roll, whose secret the player now knows.
    proof.roll(&server, &request);
    assert!(!std::fs::read_to_string(path).unwrap().contains("fair_rolls"));

    run(database, &["import", path]);
    let restored = Server::on(database);
    assert_eq!(changed(&send(&restored, &proof.kept[1])), json!(["secret"]));
    assert_eq!(proof.roll(&restored, &request)["sequence"], 2);
    proof.roll(&restored, &request);
    assert_eq!(key_ids(&restored)[1..], key_ids(&server));
    assert!(proof.assert_finds(&["2 voided not_proven"; 2]).contains("used the number again"));
}
