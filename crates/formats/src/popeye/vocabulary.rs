//! Popeye's keywords and piece letters in its three languages.

use shakmaty::{Color, Role};

/// The language of a file, which its first keyword sets.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Language {
    English,
    German,
    French,
}

/// A meaning, and its English, German and French keywords with spaces between them.
type Keyword<T> = (T, &'static str);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    /// The rest of the line names the problem.
    Caption,
    /// The rest of the line has no bearing on it.
    Remark,
    Pieces,
    Forsyth,
    GameArray,
    Stipulation,
    StructuredStipulation,
    Condition,
    Option,
    Twin,
    ZeroPosition,
    NextProblem,
    EndProblem,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Continued,
    Move,
    Exchange,
    Add,
    Remove,
    Substitute,
    Rotate,
    Mirror,
    Shift,
    SwapColours,
    /// One of the commands that a twin may repeat.
    Restate(Command),
}

#[derive(Clone, Copy)]
pub(super) enum Setting {
    /// It shapes Popeye's output or cuts its search short, and leaves the problem as it is.
    Harmless,
    NoCastling,
    EnPassant,
    Duplex,
    HalfDuplex,
    Unsupported,
}

#[rustfmt::skip]
pub(super) const COMMANDS: &[Keyword<Command>] = &[
    (Command::Caption, "author autor auteur"),
    (Command::Caption, "title titel titre"),
    (Command::Caption, "origin quelle source"),
    (Command::Caption, "award auszeichnung prix"),
    (Command::Remark, "remark bemerkung remarque"),
    (Command::Remark, "protocol protokoll protocol"),
    (Command::Remark, "latex latex latex"),
    (Command::Pieces, "pieces steine pieces"),
    (Command::Forsyth, "forsyth forsyth forsyth"),
    (Command::GameArray, "initialgamearray partieanfangsstellung positioninitialepartie"),
    (Command::Stipulation, "stipulation forderung enonce"),
    (Command::StructuredStipulation, "sstipulation sforderung senonce"),
    (Command::Condition, "condition bedingung condition"),
    (Command::Option, "option option option"),
    (Command::Twin, "twin zwilling jumeau"),
    (Command::ZeroPosition, "zeroposition nullstellung zeroposition"),
    (Command::NextProblem, "nextproblem weiteresproblem asuivre"),
    (Command::EndProblem, "endproblem endeproblem finprobleme"),
];

#[rustfmt::skip]
pub(super) const CHANGES: &[Keyword<Change>] = &[
    (Change::Continued, "continued ferner enplus"),
    (Change::Move, "move versetze deplacement"),
    (Change::Exchange, "exchange tausche echange"),
    (Change::Add, "add hinzufuegen ajoute"),
    (Change::Remove, "remove entferne ote"),
    (Change::Substitute, "substitute ersetze remplace"),
    (Change::Rotate, "rotate drehung rotation"),
    (Change::Mirror, "mirror spiegelung miroir"),
    (Change::Shift, "shift verschiebung translation"),
    (Change::SwapColours, "polishtype farbwechsel couleurechange"),
    (Change::Restate(Command::Stipulation), "stipulation forderung enonce"),
    (Change::Restate(Command::StructuredStipulation), "sstipulation sforderung senonce"),
    (Change::Restate(Command::Condition), "condition bedingung condition"),
];

/// None stands for the colours of fairy chess.
#[rustfmt::skip]
pub(super) const COLOURS: &[Keyword<Option<Color>>] = &[
    (Some(Color::White), "white weiss blanc"),
    (Some(Color::Black), "black schwarz noir"),
    (None, "neutral neutral neutre"),
    (None, "totalinvisible totalunsichtbar totalinvisible"),
];

#[rustfmt::skip]
pub(super) const SETTINGS: &[Keyword<Setting>] = &[
    (Setting::NoCastling, "nocastling keinerochade sansroquer"),
    (Setting::EnPassant, "enpassant enpassant enpassant"),
    (Setting::Duplex, "duplex duplex duplex"),
    (Setting::HalfDuplex, "halfduplex halbduplex demiduplex"),
    (Setting::Harmless, "beep pieps bip"),
    (Setting::Harmless, "defence widerlegung defense"),
    (Setting::Harmless, "intelligent intelligent intelligent"),
    (Setting::Harmless, "keepmatingpiece haltemattsetzendenstein retienspiecematante"),
    (Setting::Harmless, "matesin1 mattsin1 matsen1"),
    (Setting::Harmless, "maxflightsquares maxfluchtfelder maxcasesfuites"),
    (Setting::Harmless, "maxsolutions maxloesungen maxsolutions"),
    (Setting::Harmless, "maxtime maxzeit maxtemps"),
    (Setting::Harmless, "movenumbers zugnummern trace"),
    (Setting::Harmless, "multisolutions mehrereloesungen multisolutions"),
    (Setting::Harmless, "noboard ohnebrett sansechiquier"),
    (Setting::Harmless, "nontrivial nichttrivial nontrivial"),
    (Setting::Harmless, "noshortvariations ohnekurzvarianten sansvariantescourtes"),
    (Setting::Harmless, "nosymmetry keinesymmetrie nonsymetrique"),
    (Setting::Harmless, "nothreat ohnedrohung sansmenace"),
    (Setting::Harmless, "search suchen search"),
    (Setting::Harmless, "setplay satzspiel apparent"),
    (Setting::Harmless, "startmovenumber startzugnummer enroute"),
    (Setting::Harmless, "stoponshortsolutions stopnachkurzloesungen finapressolutionscourtes"),
    (Setting::Harmless, "suppressgrid ohnegitter sansgrille"),
    (Setting::Harmless, "threat drohung menace"),
    (Setting::Harmless, "trivialtriesavoid trivialefehlversucheunterdruecken trivialessaisupprimer"),
    (Setting::Harmless, "try verfuehrung essais"),
    (Setting::Harmless, "uptomovenumber biszugnummer jusquaucoup"),
    (Setting::Harmless, "variations varianten variantes"),
    (Setting::Harmless, "writegrid zeichnegitter ajoutegrille"),
    (Setting::Unsupported, "castlingmutuallyexclusive rochadengegenseitigausschliessend roquesmutuellementexclusifs"),
    (Setting::Unsupported, "goalisend zielistende butestfin"),
    (Setting::Unsupported, "nobk ohnesk sansrn"),
    (Setting::Unsupported, "nowk ohnewk sansrb"),
    (Setting::Unsupported, "nullmoves nullzuege coupsvides"),
    (Setting::Unsupported, "postkeyplay nachschluessel aprescle"),
    (Setting::Unsupported, "quodlibet quodlibet quodlibet"),
    (Setting::Unsupported, "whitetoplay weissbeginnt apparentseul"),
];

/// A shorter start of `BeginProblem` is too likely to be a word of some title.
const MIN_OPENING_LETTERS: usize = 3;

impl Language {
    /// The language of a line that opens Popeye input.
    pub(crate) fn of_opening(line: &str) -> Option<Language> {
        let mut words = super::words::split(line);
        let first = words.next()?;
        let openings = [
            (Language::English, "beginproblem"),
            (Language::German, "anfangproblem"),
            (Language::French, "debutprobleme"),
        ];
        let (language, opening) = openings
            .into_iter()
            .find(|(_, opening)| abbreviates(first, opening))?;
        let is_command = |word| language.look_up(COMMANDS, word).is_some();
        let is_meant = first.len() == opening.len()
            || first.len() >= MIN_OPENING_LETTERS && words.next().is_none_or(is_command);
        is_meant.then_some(language)
    }

    /// The keyword that a word spells out, or else the only one that it abbreviates.
    pub(super) fn look_up<T: Copy>(self, table: &[Keyword<T>], word: &str) -> Option<T> {
        let candidates = || {
            table.iter().filter_map(|&(meaning, keywords)| {
                let keyword = keywords.split(' ').nth(self as usize)?;
                abbreviates(word, keyword).then_some((meaning, keyword))
            })
        };
        let is_unique = candidates().count() == 1;
        candidates()
            .find(|(_, keyword)| is_unique || keyword.len() == word.len())
            .map(|(meaning, _)| meaning)
    }

    /// The letters of pawn, knight, bishop, rook, queen and king.
    pub(super) fn letters(self) -> &'static str {
        match self {
            Language::English => "PSBRQK",
            Language::German => "BSLTDK",
            Language::French => "PCFTDR",
        }
    }

    /// The orthodox man that a name stands for.
    pub(super) fn role(self, name: &str) -> Option<Role> {
        let index = self.letters().find(&name.to_ascii_uppercase())?;
        (name.len() == 1).then(|| Role::ALL[index])
    }
}

fn abbreviates(word: &str, keyword: &str) -> bool {
    keyword
        .get(..word.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(word))
}
