//! Mending a corner at which four labels meet, which Paradox's games reject, by handing over one pixel.

use crate::{Grid, Pixel, RING, Runs, is_four_way, side_groups};

/// The places in a block that share a side, each way round.
const SIDE_BY_SIDE: [[usize; 2]; 8] = [[0, 1], [1, 0], [2, 3], [3, 2], [0, 2], [2, 0], [1, 3], [3, 1]];

/// Two by two pixels with four different labels.
#[derive(Debug, Clone, Copy)]
pub struct Corner {
    /// In reading order.
    pub pixels: [Pixel; 4],
    /// Those of the pixels.
    pub labels: [u32; 4],
}

/// One of the eight ways to mend a corner: one of its pixels goes to the label beside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gift {
    /// What is handed over.
    pub pixel: Pixel,
    /// The label that it has.
    pub giver: u32,
    /// The label that it would get.
    pub taker: u32,
    /// Whether the giver may fall in two, judging by the eight pixels around.
    pub splits_giver: bool,
    /// Whether four labels would then meet at another of the pixel's corners.
    pub makes_corner: bool,
}

impl Corner {
    /// The corner with a top left pixel from [`four_way_corners`](crate::four_way_corners), unless it is mended by now.
    pub fn at(top_left: Pixel, image: &Runs<u32>, grid: &Grid) -> Option<Self> {
        let pixels = grid.block(top_left)?;
        let labels = pixels.map(|pixel| image.get(pixel));
        is_four_way(labels).then_some(Self { pixels, labels })
    }

    /// The gift with the least `price`, and that price. Ties go to the least pixel, and then to the least taker.
    pub fn cheapest_gift<Price: Ord>(
        &self,
        image: &Runs<u32>,
        grid: &Grid,
        price: impl Fn(&Gift) -> Price,
    ) -> (Gift, Price) {
        let priced = SIDE_BY_SIDE.into_iter().map(|[from, to]| {
            let (pixel, giver, taker) = (self.pixels[from], self.labels[from], self.labels[to]);
            let splits_giver = is_neck(pixel, image, grid);
            let gift =
                Gift { pixel, giver, taker, splits_giver, makes_corner: makes_corner(pixel, taker, image, grid) };
            (gift, price(&gift))
        });
        let order = |gift: &Gift| (gift.pixel, gift.taker);
        priced.min_by(|a, b| a.1.cmp(&b.1).then(order(&a.0).cmp(&order(&b.0)))).expect("there are eight")
    }
}

/// Whether the pixels of its own label that share a side with one are in more than one group around it.
fn is_neck(pixel: Pixel, image: &Runs<u32>, grid: &Grid) -> bool {
    let label = image.get(pixel);
    let is_own = RING.map(|(dx, dy)| grid.step(pixel, dx, dy).is_some_and(|other| image.get(other) == label));
    side_groups(is_own) > 1
}

fn makes_corner(pixel: Pixel, taker: u32, image: &Runs<u32>, grid: &Grid) -> bool {
    let label_after = |other: Pixel| if other == pixel { taker } else { image.get(other) };
    let top_lefts = [(-1, -1), (0, -1), (-1, 0), (0, 0)].into_iter().filter_map(|(dx, dy)| grid.step(pixel, dx, dy));
    top_lefts.filter_map(|top_left| grid.block(top_left)).any(|block| is_four_way(block.map(label_after)))
}
