//! Colours, and mixing them.

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// A colour that is still being mixed. Its channels run from 0 to 255.
pub type Blend = [f32; 3];

/// Lays a share of one colour over another. A share below 0 or above 1 counts as that limit.
#[inline]
pub fn mix(base: Blend, top: Blend, share: f32) -> Blend {
    if share <= 0.0 {
        return base;
    }
    let share = if share > 1.0 { 1.0 } else { share };
    let blend = |channel: usize| base[channel] + (top[channel] - base[channel]) * share;
    [blend(0), blend(1), blend(2)]
}

/// As `#rrggbb`.
pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
