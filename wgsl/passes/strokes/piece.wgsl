// A piece is a short part of a segment, on the screen. End 2p is the start of piece p, and 2p + 1 its end.

/// A piece is at most this many pixels long, and its visibility is tested as many times.
const SAMPLES = 16u;
const NONE = 0xffffffffu;

/// The buffer `nodes` starts with the arguments of a dispatch and the count of pieces. Each word
/// after those is 1 more than the last end that met at a vertex, or on an edge, of the meshes.
const PIECE_COUNT = 3u;
const FIRST_NODE = 4u;

/// In place of a node: the end meets the next piece of its segment, or the edge of the picture.
const INNER = 0xfffffffeu;
const CLIPPED = 0xfffffffdu;

const NO_ANCHOR = 1e9;

struct Piece {
  /// In device pixels.
  ends: mat2x2f,
  depths: vec2f,
  nodes: vec2u,
  /// For each end, 1 more than the end that met at its node before it.
  earlier: vec2u,
  site: u32,
  kind: u32,
  /// A bit for each sample that is seen, from the start.
  seen: u32,
  /// How far along it the anchor of its segment lies, in pixels, if it is the piece nearest to that.
  anchor: f32,
  /// 1 if the surface that it bounds lies on its left, -1 on its right, and 0 on both sides.
  side: f32,
  /// The brush's phase at its start in the last frame.
  pastPhase: f32,
  /// 1 if the brush then ran from its start to its end, -1 the other way, and 0 if it is new.
  pastSense: f32,
}

fn lengthOf(piece: Piece) -> f32 {
  return distance(piece.ends[0], piece.ends[1]);
}

fn unit(vector: vec2f) -> vec2f {
  return select(vec2f(1.0, 0.0), vector / max(length(vector), 1e-20), any(vector != vec2f(0.0)));
}
