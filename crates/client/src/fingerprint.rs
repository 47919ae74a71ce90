//! Short names for levels and runs. The history stores them, so they never change.

pub fn fingerprint(content: impl AsRef<[u8]>) -> u32 {
    let hash = hmac_sha256::Hash::hash(content.as_ref());
    u32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]])
}

#[test]
fn it_is_the_start_of_the_sha_256() {
    assert_eq!(fingerprint("abc").to_le_bytes(), [0xba, 0x78, 0x16, 0xbf]);
}
