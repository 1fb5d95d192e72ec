//! Reads phrases such as `has_target and not (distance < 10 or role(attacker))`.

/// Brackets and `not` nest no deeper, which keeps the recursion within any stack.
const MAX_DEPTH: usize = 32;

/// A yes-or-no phrase, or one reading. `W` is a word: first as written, then as found in a vocabulary.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Phrase<W> {
    Word(W),
    Compare(Operand<W>, Comparison, Operand<W>),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Operand<W> {
    Number(f32),
    Word(W),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

/// A word as written, with its arguments.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Call<'a> {
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
}

pub(super) fn phrase(text: &str) -> Result<Phrase<Call<'_>>, String> {
    let mut reader = Reader { rest: text };
    let phrase = reader.any(0)?;
    reader.finish("`and`, `or` or the end").map(|()| phrase)
}

pub(super) fn call(text: &str) -> Result<Call<'_>, String> {
    let mut reader = Reader { rest: text };
    let call = reader.call()?;
    reader.finish("the end").map(|()| call)
}

/// Whether a phrase could spell this word.
fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && name.chars().all(is_in_name)
        && !["and", "or", "not"].iter().any(|keyword| name.eq_ignore_ascii_case(keyword))
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn any(&mut self, depth: usize) -> Result<Phrase<Call<'a>>, String> {
        self.joined("or", Phrase::Any, |reader| reader.joined("and", Phrase::All, |reader| reader.single(depth)))
    }

    fn joined<P>(
        &mut self,
        keyword: &str,
        join: fn(Vec<P>) -> P,
        part: impl Fn(&mut Self) -> Result<P, String>,
    ) -> Result<P, String> {
        let mut parts = vec![part(self)?];
        while self.keyword(keyword) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn single(&mut self, depth: usize) -> Result<Phrase<Call<'a>>, String> {
        if depth > MAX_DEPTH {
            return Err(format!("brackets and `not` nest at most {MAX_DEPTH} deep"));
        }
        if self.keyword("not") {
            return Ok(Phrase::Not(Box::new(self.single(depth + 1)?)));
        }
        if self.symbol("(") {
            let inner = self.any(depth + 1)?;
            return if self.symbol(")") { Ok(inner) } else { Err(self.expected("`and`, `or` or `)`")) };
        }
        match (self.operand()?, self.comparison()) {
            (left, Some(comparison)) => Ok(Phrase::Compare(left, comparison, self.operand()?)),
            (Operand::Word(word), None) => Ok(Phrase::Word(word)),
            (Operand::Number(_), None) => Err(self.expected("a comparison such as `<`")),
        }
    }

    fn comparison(&mut self) -> Option<Comparison> {
        use Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        let signs = [("<=", AtMost), (">=", AtLeast), ("==", Equal), ("!=", Unequal), ("<", Less), (">", Greater)];
        signs.into_iter().find(|(sign, _)| self.symbol(sign)).map(|(_, comparison)| comparison)
    }

    fn operand(&mut self) -> Result<Operand<Call<'a>>, String> {
        if !self.rest.trim_start().starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) {
            return self.call().map(Operand::Word);
        }
        let (text, rest) = self.peek(|letter| is_in_name(letter) || "+-.".contains(letter));
        let number = text.parse().ok().filter(|number: &f32| number.is_finite());
        let number = number.ok_or_else(|| self.expected("a finite number"))?;
        self.rest = rest;
        Ok(Operand::Number(number))
    }

    fn call(&mut self) -> Result<Call<'a>, String> {
        let (name, rest) = self.peek(is_in_name);
        if !is_name(name) {
            return Err(self.expected("a word"));
        }
        self.rest = rest;
        let mut arguments = Vec::new();
        if self.symbol("(") && !self.symbol(")") {
            arguments.push(self.argument()?);
            while self.symbol(",") {
                arguments.push(self.argument()?);
            }
            if !self.symbol(")") {
                return Err(self.expected("`,` or `)`"));
            }
        }
        Ok(Call { name, arguments })
    }

    /// Anything up to the next comma or bracket, so that a name may have spaces; quotes let it have those too.
    fn argument(&mut self) -> Result<&'a str, String> {
        if let Some(quote) = ["'", "\""].into_iter().find(|quote| self.symbol(quote)) {
            let (argument, rest) = self.rest.split_once(quote).ok_or("a quote is not closed")?;
            self.rest = rest;
            return Ok(argument);
        }
        let (argument, rest) = self.peek(|letter| !",()".contains(letter));
        if argument.is_empty() {
            return Err(self.expected("an argument"));
        }
        self.rest = rest;
        Ok(argument.trim_end())
    }

    fn peek(&self, belongs: impl Fn(char) -> bool) -> (&'a str, &'a str) {
        let rest = self.rest.trim_start();
        rest.split_at(rest.find(|letter| !belongs(letter)).unwrap_or(rest.len()))
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        let (word, rest) = self.peek(is_in_name);
        word.eq_ignore_ascii_case(keyword).then(|| self.rest = rest).is_some()
    }

    fn symbol(&mut self, symbol: &str) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn finish(&self, wanted: &str) -> Result<(), String> {
        if self.rest.trim().is_empty() { Ok(()) } else { Err(self.expected(wanted)) }
    }

    fn expected(&self, wanted: &str) -> String {
        match self.rest.split_whitespace().next() {
            Some(found) => format!("expected {wanted}, found `{}`", found.chars().take(40).collect::<String>()),
            None => format!("expected {wanted}, found the end"),
        }
    }
}

impl Comparison {
    fn holds(self, left: f32, right: f32) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}

impl<W> Phrase<W> {
    /// Replaces each word. `look_up` is also told whether the word stands as a yes or no, or is compared.
    pub(super) fn resolve<V, E>(self, look_up: &impl Fn(W, bool) -> Result<V, E>) -> Result<Phrase<V>, E> {
        let each = |parts: Vec<Self>| parts.into_iter().map(|part| part.resolve(look_up)).collect::<Result<_, E>>();
        let operand = |operand| match operand {
            Operand::Number(number) => Ok(Operand::Number(number)),
            Operand::Word(word) => look_up(word, false).map(Operand::Word),
        };
        Ok(match self {
            Self::Word(word) => Phrase::Word(look_up(word, true)?),
            Self::Compare(left, comparison, right) => Phrase::Compare(operand(left)?, comparison, operand(right)?),
            Self::Not(inner) => Phrase::Not(Box::new(inner.resolve(look_up)?)),
            Self::All(parts) => Phrase::All(each(parts)?),
            Self::Any(parts) => Phrase::Any(each(parts)?),
        })
    }

    /// Every word, as written from left to right.
    pub(super) fn words(&self) -> Vec<&W> {
        match self {
            Self::Word(word) => vec![word],
            Self::Compare(left, _, right) => [left, right]
                .into_iter()
                .filter_map(|operand| if let Operand::Word(word) = operand { Some(word) } else { None })
                .collect(),
            Self::Not(inner) => inner.words(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::words).collect(),
        }
    }

    /// A lone word's reading; otherwise 1 for yes and 0 for no.
    pub(super) fn value(&self, read: &impl Fn(&W) -> Option<f32>) -> Option<f32> {
        if let Self::Word(word) = self { read(word) } else { Some(self.holds(read).into()) }
    }

    /// A comparison with a reading that is missing, such as the distance to no target, does not hold.
    pub(super) fn holds(&self, read: &impl Fn(&W) -> Option<f32>) -> bool {
        let value = |operand: &Operand<W>| match operand {
            Operand::Number(number) => Some(*number),
            Operand::Word(word) => read(word).filter(|reading| !reading.is_nan()),
        };
        match self {
            Self::Word(word) => read(word).is_some_and(|reading| reading > 0.0),
            Self::Compare(left, comparison, right) => {
                value(left).zip(value(right)).is_some_and(|(left, right)| comparison.holds(left, right))
            }
            Self::Not(inner) => !inner.holds(read),
            Self::All(parts) => parts.iter().all(|part| part.holds(read)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(read)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(text: &str) -> bool {
        phrase(text).unwrap().holds(&|call| match call.name {
            "yes" | "nothing" => Some(1.0),
            "no" => Some(0.0),
            "five" => Some(5.0),
            _ => None,
        })
    }

    #[test]
    fn not_binds_tighter_than_and_and_that_tighter_than_or() {
        for text in
            ["yes or no and no", "not no and yes", "not (yes and no)", "NOT no Or no", "nothing", "not five < 2"]
        {
            assert!(holds(text), "{text}");
        }
        for text in ["(yes or no) and no", "not yes and no", "not not no", "yes and yes and no"] {
            assert!(!holds(text), "{text}");
        }
    }

    #[test]
    fn comparisons_hold_as_in_arithmetic_and_never_for_a_missing_reading() {
        for (sign, expected) in [("<", "001"), ("<=", "011"), ("==", "010"), ("!=", "101"), (">=", "110"), (">", "100")]
        {
            let found = ["-4.5", "5", "6e0"].map(|right| u8::from(holds(&format!("five{sign}{right}"))).to_string());
            assert_eq!(found.concat(), expected, "{sign}");
            assert!(!holds(&format!("missing {sign} 5")));
        }
    }

    #[test]
    fn arguments_may_have_spaces_and_any_script() {
        let found = call(" роль( heavy gunner , -2.5, 'a, (b)' ) ").unwrap();
        assert_eq!(found, Call { name: "роль", arguments: vec!["heavy gunner", "-2.5", "a, (b)"] });
    }

    #[test]
    fn a_malformed_phrase_says_what_was_expected() {
        let deep = "(".repeat(100_000);
        for (text, message) in [
            ("", "expected a word, found the end"),
            ("a and or b", "expected a word, found `or`"),
            ("a && b", "expected `and`, `or` or the end, found `&&`"),
            ("(a", "expected `and`, `or` or `)`, found the end"),
            ("a < 10m", "expected a finite number, found `10m`"),
            ("a < 1e99", "expected a finite number, found `1e99`"),
            ("3", "expected a comparison such as `<`, found the end"),
            ("a(1,)", "expected an argument, found `)`"),
            ("a('b)", "a quote is not closed"),
            (&deep, "brackets and `not` nest at most 32 deep"),
        ] {
            assert_eq!(phrase(text).unwrap_err(), message);
        }
    }
}
