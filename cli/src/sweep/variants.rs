//! What `--set` asks for: the values of each key, and every combination of them.

use std::str::FromStr;

/// One `--set KEY=A,B`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Setting {
    pub(super) key: String,
    pub(super) values: Vec<String>,
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, values) = text.split_once('=').ok_or("write it as KEY=A,B, such as defaults.sight.range=40,80")?;
        let (key, values) = (key.trim().to_owned(), split(values)?);
        if key.is_empty() {
            return Err("there is no key before the `=`".into());
        }
        if values.iter().any(String::is_empty) {
            return Err(format!("one of the values for `{key}` is empty"));
        }
        Ok(Self { key, values })
    }
}

/// Splits at the commas that stand outside brackets and quotes, so that a value can be a position or a table.
fn split(text: &str) -> Result<Vec<String>, String> {
    let (mut values, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    let (mut quote, mut escaped) = (None, false);
    for (at, letter) in text.char_indices() {
        match (quote, letter) {
            _ if std::mem::take(&mut escaped) => {}
            (Some('"'), '\\') => escaped = true,
            (Some(open), _) if open == letter => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(letter),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth = depth.checked_sub(1).ok_or(format!("a `{letter}` closes nothing"))?,
            (None, ',') if depth == 0 => values.push(text[std::mem::replace(&mut start, at + 1)..at].trim().to_owned()),
            (None, _) => {}
        }
    }
    if quote.is_some() || depth > 0 {
        return Err("a bracket or a quote is not closed".into());
    }
    values.push(text[start..].trim().to_owned());
    Ok(values)
}

/// Every way to take one value of each setting, the last setting changing fastest. No settings give one variant.
pub(super) fn combinations(settings: &[Setting]) -> Vec<Vec<&str>> {
    settings.iter().fold(vec![Vec::new()], |so_far, setting| {
        let extended = |values: &Vec<_>, value| values.iter().copied().chain([value]).collect();
        so_far.iter().flat_map(|values| setting.values.iter().map(|value| extended(values, value.as_str()))).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_inside_a_value_do_not_split_it() {
        let setting: Setting = r#"agent.a.x = [1, 2], { a = 1, b = [2] },"x\",y", 'p,q',plain"#.parse().unwrap();
        assert_eq!(setting.key, "agent.a.x");
        assert_eq!(setting.values, ["[1, 2]", "{ a = 1, b = [2] }", r#""x\",y""#, "'p,q'", "plain"]);
    }

    #[test]
    fn a_malformed_setting_is_refused() {
        for text in ["range", "=1", "a=", "a=1,,2", "a=[1,2", "a=1]", "a=\"x"] {
            assert!(text.parse::<Setting>().is_err(), "{text}");
        }
    }

    #[test]
    fn every_combination_stands_once() {
        let settings = ["a=1,2", "b=x,y"].map(|text| text.parse().unwrap());
        assert_eq!(combinations(&settings), [["1", "x"], ["1", "y"], ["2", "x"], ["2", "y"]]);
        assert_eq!(combinations(&[]).len(), 1);
    }
}
