// A walk along a stroke is at the end by which it enters a piece.

import package::main::links;

/// The end by which it enters the next piece, or `NONE`.
fn nextAfter(end: u32) -> u32 {
  return links[end / 2u][1u - end % 2u];
}

/// 1 if it runs from the piece's start to its end, and else -1.
fn senseOf(end: u32) -> f32 {
  return select(-1.0, 1.0, end % 2u == 0u);
}
