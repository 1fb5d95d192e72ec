/// Declares a struct of settings: public fields, defaults, `new()`, and a chained setter named after each field.
///
/// Use it for the settings of your own bodies, so that they can be checked, saved and read from profiles. Your crate must
/// depend on `serde`, with its `derive` feature. The macro is also `hulldown::settings!`.
///
/// ```
/// use hulldown_core::declared::Declared;
///
/// hulldown_core::settings! {
///     /// A lamp that turns.
///     pub struct Beacon in "beacon" {
///         /// The full angle of the beam. Default: 30.
///         fov_degrees as fov: f32 = 30.0 => Key::degrees(),
///     }
/// }
///
/// assert_eq!(Beacon::table().settings[0].name, "fov");
/// assert!(Beacon::new().fov_degrees(400.0).check_ranges().is_err());
/// ```
///
/// - `in "beacon"` is the struct's table in files, by which errors name its settings.
/// - `=>` and a [`Key`](crate::declared::Key) give a field a check, a key in files, an entry in the schema and, for a number, a slider. Without it
///   the field is for Rust alone. `as fov` names the key, if not after the field.
/// - A mark after a field says what its setter takes: `(into)` anything that converts, `(some T)` a `T` to wrap in
///   `Some`, and `(each T)` an iterator of `T`. With `(by_hand)` the struct has a setter of its own.
///
/// The struct is `#[non_exhaustive]`, and fields that a save lacks take their defaults. So a setting can be added, at
/// the end, without breaking programs or saves.
/// Start with `@without_serde` to implement serde's traits yourself.
#[macro_export]
macro_rules! settings {
    ($(#[$($attribute:tt)*])* pub struct $name:ident $(in $table:literal)? { $($fields:tt)* }) => {
        $crate::settings!(
            @without_eq $(#[$($attribute)*])* #[derive(PartialEq)] pub struct $name $(in $table)? { $($fields)* }
        );
    };
    (@without_eq $(#[$($attribute:tt)*])* pub struct $name:ident $(in $table:literal)? { $($fields:tt)* }) => {
        $crate::settings!(
            @struct $(#[$($attribute)*])* #[derive(::serde::Serialize, ::serde::Deserialize)] #[serde(default)]
            $name [$($table)?] { $($fields)* }
        );
    };
    (@without_serde $(#[$($attribute:tt)*])* pub struct $name:ident $(in $table:literal)? { $($fields:tt)* }) => {
        $crate::settings!(@struct $(#[$($attribute)*])* #[derive(PartialEq)] $name [$($table)?] { $($fields)* });
    };
    // For a struct that games may have stored by position: see `stored_with_field_count`.
    (
        @stored(first $first:literal, before $place:ident)
        $(#[$($attribute:tt)*])* pub struct $name:ident $(in $table:literal)? { $($fields:tt)* }
    ) => {
        $crate::settings!(@without_serde $(#[$($attribute)*])* pub struct $name $(in $table)? { $($fields)* });
        $crate::settings!(@count $name $first $place { $($fields)* });
    };
    (
        @count $name:ident $first:literal $place:ident {
            $(
                $(#[doc = $doc:literal])*
                $field:ident $(($($mode:tt)+))? $(as $renamed:ident)?: $type:ty = $default:expr $(=> $key:expr)?
            ),* $(,)?
        }
    ) => {
        $crate::stored_with_field_count!($name as stringify!($name), first $first, before $place, [$($field),*]);
    };
    (
        @struct
        $(#[$($attribute:tt)*])*
        $name:ident $table:tt {
            $(
                $(#[doc = $doc:literal])*
                $field:ident $(($($mode:tt)+))? $(as $renamed:ident)?: $type:ty = $default:expr $(=> $key:expr)?
            ),* $(,)?
        }
    ) => {
        $(#[$($attribute)*])*
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $doc])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            /// The default settings.
            pub fn new() -> Self {
                Self::default()
            }

            $($crate::settings!(@setter $(#[doc = $doc])* $field $(($($mode)+))?: $type => $field);)*
        }

        $crate::settings!(
            @keys $name $table (concat!($($crate::settings!(@doc $($attribute)*),)*)) []
            $({ $field ($($renamed)? $field) (concat!($($doc, "\n",)*)) $type $(=> $key)? })*
        );
    };
    // Lets a setting be an enum, which files write as one of these words.
    (@words $name:ident { $($variant:ident = $word:literal),* $(,)? }) => {
        impl $crate::declared::Settable for $name {
            fn kind() -> $crate::declared::Kind {
                $crate::declared::Kind::Word(&[$($word),*])
            }

            fn to_value(&self) -> $crate::declared::Value {
                $crate::declared::Value::Text(match self { $(Self::$variant => $word,)* }.into())
            }

            fn set_value(&mut self, value: &$crate::declared::Value) {
                let $crate::declared::Value::Text(word) = value else { return };
                match &**word {
                    $($word => *self = Self::$variant,)*
                    _ => {}
                }
            }
        }
    };
    (@doc doc = $line:literal) => { concat!($line, "\n") };
    (@doc $($other:tt)*) => { "" };
    (@path [] $key:ident) => { stringify!($key) };
    (@path [$table:literal] $key:ident) => { concat!($table, ".", stringify!($key)) };
    (@name [] $name:ident) => { stringify!($name) };
    (@name [$table:literal] $name:ident) => { $table };
    // Sorts the fields: those with a key are kept in the brackets.
    (@keys $name:ident $table:tt $about:tt $kept:tt { $field:ident $names:tt $doc:tt $type:ty } $($rest:tt)*) => {
        $crate::settings!(@keys $name $table $about $kept $($rest)*);
    };
    (
        @keys $name:ident $table:tt $about:tt [$($kept:tt)*]
        { $field:ident ($key_name:ident $($unused:ident)?) $doc:tt $type:ty => $key:expr } $($rest:tt)*
    ) => {
        $crate::settings!(@keys $name $table $about [$($kept)* { $field $key_name $doc $type => $key }] $($rest)*);
    };
    (@keys $name:ident $table:tt $about:tt []) => {};
    (
        @keys $name:ident $table:tt ($about:expr)
        [$({ $field:ident $key_name:ident ($doc:expr) $type:ty => $key:expr })+]
    ) => {
        const _: () = {
            use $crate::declared::{Declared, Key, Kind, Setting, Settable, Table, Value, check_field, get_field, set_field};

            impl Declared for $name {
                fn table() -> &'static Table {
                    static TABLE: ::std::sync::LazyLock<Table> = ::std::sync::LazyLock::new(|| {
                        let settings = vec![$(
                            Setting { name: stringify!($key_name), doc: $doc, kind: <$type as Settable>::kind(), key: $key },
                        )+];
                        Table::new($crate::settings!(@name $table $name), $about, settings, $name::default().to_value())
                    });
                    &TABLE
                }

                #[inline]
                fn check_ranges(&self) -> Result<(), $crate::Error> {
                    $(check_field(&self.$field, &$key, $crate::settings!(@path $table $key_name))?;)+
                    Ok(())
                }
            }

            impl Settable for $name {
                fn kind() -> Kind {
                    Kind::Table(<Self as Declared>::table())
                }

                fn to_value(&self) -> Value {
                    let mut entries = Vec::new();
                    $(get_field(&self.$field, &$key, stringify!($key_name), &mut entries);)+
                    Value::Table(entries)
                }

                fn set_value(&mut self, values: &Value) {
                    if *values == Value::Absent {
                        *self = Self::default();
                    } else {
                        $(set_field(&mut self.$field, &$key, stringify!($key_name), values);)+
                    }
                }

                #[inline]
                fn check_by(&self, _: &Key, _: &'static str) -> Result<(), $crate::Error> {
                    self.check_ranges()
                }
            }
        };
    };
    (@setter $(#[doc = $doc:literal])* $setter:ident: $type:ty => $($place:ident).+) => {
        $(#[doc = $doc])*
        #[must_use]
        pub fn $setter(mut self, $setter: $type) -> Self {
            self.$($place).+ = $setter;
            self
        }
    };
    (@setter $(#[doc = $doc:literal])* $setter:ident (by_hand): $type:ty => $($place:ident).+) => {};
    (@setter $(#[doc = $doc:literal])* $setter:ident (into): $type:ty => $($place:ident).+) => {
        $(#[doc = $doc])*
        #[must_use]
        pub fn $setter(mut self, $setter: impl Into<$type>) -> Self {
            self.$($place).+ = $setter.into();
            self
        }
    };
    (@setter $(#[doc = $doc:literal])* $setter:ident (some $inner:ty): $type:ty => $($place:ident).+) => {
        $(#[doc = $doc])*
        #[must_use]
        pub fn $setter(mut self, $setter: impl Into<$inner>) -> Self {
            self.$($place).+ = Some($setter.into());
            self
        }
    };
    (@setter $(#[doc = $doc:literal])* $setter:ident (each $item:ty): $type:ty => $($place:ident).+) => {
        $(#[doc = $doc])*
        #[must_use]
        pub fn $setter(mut self, $setter: impl IntoIterator<Item = impl Into<$item>>) -> Self {
            self.$($place).+ = $setter.into_iter().map(Into::into).collect();
            self
        }
    };
}
