//! Gzip by libdeflate, whose best is 4% smaller than zlib's.

use libdeflater::{CompressionLvl, Compressor};

pub fn gzip(plain: &[u8]) -> Vec<u8> {
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut bytes = vec![0; compressor.gzip_compress_bound(plain.len())];
    let length = compressor.gzip_compress(plain, &mut bytes).expect("there is room for the worst");
    bytes.truncate(length);
    bytes
}
