//! How the page's address, in which every value is a text, spells a number and a switch.

pub(super) mod number {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(number: &Option<impl Display>, out: S) -> Result<S::Ok, S::Error> {
        number.as_ref().map(ToString::to_string).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr>(text: D) -> Result<Option<T>, D::Error> {
        String::deserialize(text)?.parse().map(Some).map_err(|_| Error::custom("this is no number"))
    }
}

pub(super) mod yes_or_no {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(is_so: &Option<bool>, out: S) -> Result<S::Ok, S::Error> {
        is_so.map(|is_so| if is_so { "yes" } else { "no" }).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(text: D) -> Result<Option<bool>, D::Error> {
        match String::deserialize(text)?.as_str() {
            "yes" => Ok(Some(true)),
            "no" => Ok(Some(false)),
            _ => Err(Error::custom("this is neither yes nor no")),
        }
    }
}
