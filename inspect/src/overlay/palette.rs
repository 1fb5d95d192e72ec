use hulldown_ai::Tint;

/// Red, green and blue in sRGB, and an alpha that is not premultiplied.
pub type Colour = [u8; 4];

/// The colours of overlays, for a dark or a light picture.
///
/// The first teams take hues from the Okabe–Ito set, which stay apart under the common kinds of colour blindness. No
/// overlay relies on colour alone: each also differs in shape, dashes or text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Palette {
    /// Bright colours, for a dark picture.
    #[default]
    Dark,
    /// Deep colours, for a light picture.
    Light,
}

/// Each for a dark and for a light picture.
const TEAMS: [(u32, u32); 8] = [
    (0x8f_f0_d0, 0x00_4d_40),
    (0x4a_a8_f5, 0x00_72_c8),
    (0xf5_9b_23, 0xe0_78_00),
    (0xd6_5c_8f, 0xa8_32_6e),
    (0xf0_e4_42, 0x85_7a_00),
    (0x9d_8c_ff, 0x5b_45_c9),
    (0xff_6b_4a, 0xc2_3a_12),
    (0xa6_d8_54, 0x4d_80_00),
];

impl Palette {
    /// A team's colour; grey for none. After the eighth they repeat.
    pub fn team(self, team: Option<u8>) -> Colour {
        team.map_or(self.pick((0xc4_c9_d1, 0x6b_72_7d)), |team| self.pick(TEAMS[usize::from(team) % TEAMS.len()]))
    }

    /// A tint's colour, with `team` for [`Tint::Team`].
    pub fn tint(self, tint: Tint, team: Option<u8>) -> Colour {
        match tint {
            Tint::Team => self.team(team),
            Tint::Good => self.pick((0x4c_e0_b0, 0x00_87_62)),
            Tint::Warning => self.pick((0xff_d8_4d, 0xa3_78_00)),
            Tint::Danger => self.pick((0xff_55_47, 0xd0_24_18)),
            Tint::Info => self.pick((0xa8_dc_ff, 0x2a_7a_a8)),
            Tint::Rgb([red, green, blue]) => [red, green, blue, 255],
            _ => self.pick((0x9a_a3_b0, 0x70_78_84)),
        }
    }

    /// The colour of a role, by its rank from 0.
    pub(super) fn role(self, rank: usize) -> Colour {
        [self.tint(Tint::Danger, None), self.tint(Tint::Info, None), self.team(Some(4)), self.team(Some(5))][rank % 4]
    }

    /// The colour of the sensors of a band. Light, heat, radar and sonar each have their own, and other bands share two.
    pub fn band(self, band: &str) -> Colour {
        self.pick(match band {
            "light" => (0xff_f3_c4, 0x8a_74_1a),
            "heat" => (0xff_7a_59, 0xc8_3c_14),
            "radar" => (0x5c_e8_7a, 0x0f_8a_3a),
            "sonar" => (0x52_d6_f0, 0x0a_7f_99),
            _ if band.bytes().fold(0, u8::wrapping_add) % 2 == 0 => (0xc9_8b_ff, 0x7a_35_c0),
            _ => (0xff_8b_d2, 0xb8_2a_80),
        })
    }

    /// The colour of the ground that a team does not watch.
    pub(super) fn fog(self) -> Colour {
        self.pick((0x02_03_06, 0x58_5e_68))
    }

    /// The warm colour of lamps and their light.
    pub fn lamp(self) -> Colour {
        self.pick((0xff_e9_b0, 0xe6_a8_00))
    }

    /// White on dark, and black on light.
    pub fn ink(self) -> Colour {
        self.pick((0xf4_f6_f8, 0x1a_1e_24))
    }

    /// The colour of a stare's timer that is so far through: white, then orange, then red.
    pub(super) fn stare(self, progress: f32) -> Colour {
        match progress {
            ..0.5 => self.ink(),
            ..0.8 => self.pick((0xff_a0_30, 0xe0_78_00)),
            _ => self.tint(Tint::Danger, None),
        }
    }

    fn pick(self, (dark, light): (u32, u32)) -> Colour {
        ((if self == Self::Dark { dark } else { light }) << 8 | 0xff).to_be_bytes()
    }
}

/// The same colour at an opacity from 0 to 1.
pub(super) fn faded([red, green, blue, _]: Colour, opacity: f32) -> Colour {
    [red, green, blue, (opacity * 255.0) as u8]
}

#[cfg(test)]
mod tests {
    use rapier3d::math::Vec3;

    use super::*;

    /// As one who lacks red cones, or green cones, sees a colour (Viénot, Brettel and Mollon's reduction).
    fn as_seen(colour: Colour, red_share: f32, into_blue: f32) -> Vec3 {
        let [r, g, b] = [0, 1, 2].map(|channel| (f32::from(colour[channel]) / 255.0).powf(2.2));
        let yellow = red_share * r + (1.0 - red_share) * g;
        Vec3::new(yellow, yellow, (b + into_blue * (r - g)).max(0.0)).powf(1.0 / 2.2)
    }

    #[test]
    fn the_first_four_teams_and_good_against_danger_stay_apart_for_the_colour_blind() {
        for palette in [Palette::Dark, Palette::Light] {
            let teams = (0..4).flat_map(|a| (0..a).map(move |b| [a, b].map(|team| palette.team(Some(team)))));
            for [a, b] in teams.chain([[Tint::Good, Tint::Danger].map(|tint| palette.tint(tint, None))]) {
                for (red_share, into_blue) in [(0.112, 0.004), (0.293, -0.022)] {
                    let apart = as_seen(a, red_share, into_blue).distance(as_seen(b, red_share, into_blue));
                    assert!(apart > 0.15, "{palette:?}: {a:?} and {b:?} are {apart} apart");
                }
            }
        }
    }
}
