//! The eight pixels around one, which tell whether it holds a shape together.

/// Clockwise from the top, so every other one shares a side with the middle.
pub const RING: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// How many groups the four sides make, among those pixels of a [`RING`] that are in a shape. If there is just one, the
/// middle can leave the shape without parting it or making a hole in it.
pub fn side_groups(is_in: [bool; 8]) -> usize {
    let ends_a_group = |&side: &usize| is_in[side] && !(is_in[side + 1] && is_in[(side + 2) % RING.len()]);
    (0..RING.len()).step_by(2).filter(ends_a_group).count()
}
