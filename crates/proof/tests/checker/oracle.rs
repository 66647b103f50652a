//! A plain solver that makes good proofs, and a checker too simple to be wrong.

use serde_json::{Map, Value, json};
use shakmaty::{
    CastlingMode, Chess, EnPassantMode, Move, Position, fen::Epd, fen::Fen, uci::UciMove,
};

pub fn position(fen: &str) -> Chess {
    let fen: Fen = fen.parse().unwrap();
    let mode = CastlingMode::detect(fen.as_setup());
    fen.into_position(mode).unwrap()
}

pub fn key(position: &Chess) -> String {
    Epd::from_position(position, EnPassantMode::Legal).to_string()
}

pub fn after(position: &Chess, played: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(played);
    next
}

fn mating_move(position: &Chess, within: u32) -> Option<Move> {
    (0..within).find_map(|left| {
        let mut moves = position.legal_moves().into_iter();
        moves.find(|&m| is_lost(&after(position, m), left))
    })
}

fn is_lost(position: &Chess, within: u32) -> bool {
    let defences = position.legal_moves();
    if defences.is_empty() {
        return position.is_check();
    }
    let loses = |&m: &Move| mating_move(&after(position, m), within).is_some();
    within > 0 && defences.iter().all(loses)
}

fn attack(position: &Chess, within: u32, strategy: &mut Map<String, Value>) {
    let chosen = mating_move(position, within).expect("the test position holds a mate");
    let uci = chosen.to_uci(position.castles().mode()).to_string();
    strategy.insert(key(position), uci.into());
    defend(&after(position, chosen), within - 1, strategy);
}

fn defend(position: &Chess, within: u32, strategy: &mut Map<String, Value>) {
    for defence in position.legal_moves() {
        attack(&after(position, defence), within, strategy);
    }
}

/// A proof under game rules, made without regard to the clock.
pub fn prove(fen: &str, result: &str, mate: u32) -> Value {
    let mut strategy = Map::new();
    match result {
        "mate" => attack(&position(fen), mate, &mut strategy),
        _ => defend(&position(fen), mate, &mut strategy),
    }
    json!({"format": 1, "fen": fen, "rules": "game", "result": result, "mate": mate, "strategy": strategy})
}

/// The algorithm of `docs/proofs.md`, word for word, with no memory.
pub fn holds(proof: &Value) -> bool {
    fn wins(proof: &Value, position: &Chess, winner_moves: bool, left: u64) -> bool {
        if position.legal_moves().is_empty() {
            return position.is_check() && !winner_moves;
        }
        if left == 0 || proof["rules"] == "game" && position.halfmoves() >= 100 {
            return false;
        }
        if !winner_moves {
            let mut defences = position.legal_moves().into_iter();
            return defences.all(|m| wins(proof, &after(position, m), true, left));
        }
        let strategy = &proof["strategy"];
        strategy
            .get(format!("{} {}", key(position), position.halfmoves()))
            .or(strategy.get(key(position)))
            .and_then(|uci| {
                uci.as_str()?
                    .parse::<UciMove>()
                    .ok()?
                    .to_move(position)
                    .ok()
            })
            .is_some_and(|m| wins(proof, &after(position, m), false, left - 1))
    }
    let start = position(proof["fen"].as_str().unwrap());
    let mate = proof["mate"].as_u64().unwrap();
    wins(proof, &start, proof["result"] == "mate", mate)
}
