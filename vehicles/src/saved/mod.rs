//! What goes into files: the stored form of each type whose fields are private.
//!
//! A brain's memory is stored with the names of its fields, so a key keeps its name, and a new one has a default.
//! Settings and other plain public data are their own stored form.

/// Declares the stored form of a struct, as `key: Type => the field that holds it`, and gives the struct serde.
macro_rules! stored {
    (
        $(#[$attribute:meta])*
        $name:ident for $working:ty { $($(#[$key_attribute:meta])* $key:ident: $type:ty => $field:ident,)* }
        $(without $unsaved:ident)?
    ) => {
        impl serde::Serialize for $working {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                #[derive(serde::Serialize)]
                struct $name<'a> { $($key: &'a $type,)* }
                $name { $($key: &self.$field,)* }.serialize(to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $working {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                $(#[$attribute])*
                struct $name { $($(#[$key_attribute])* $key: $type,)* }
                $name::deserialize(from).map(|saved| Self { $($field: saved.$key,)* $($unsaved: Default::default())? })
            }
        }
    };
}

/// Declares the stored form of an enum without fields, as `StoredName => Variant`, and gives the enum serde.
macro_rules! stored_enum {
    ($name:ident for $working:ty { $($key:ident => $variant:ident,)* }) => {
        const _: () = {
            #[derive(serde::Serialize, serde::Deserialize)]
            enum $name { $($key,)* }

            impl serde::Serialize for $working {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    match self { $(Self::$variant => $name::$key,)* }.serialize(to)
                }
            }

            impl<'de> serde::Deserialize<'de> for $working {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    $name::deserialize(from).map(|saved| match saved { $($name::$key => Self::$variant,)* })
                }
            }
        };
    };
}

mod brains;
mod driving;
