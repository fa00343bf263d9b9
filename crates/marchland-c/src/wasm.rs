//! Memory for JavaScript to put arguments in, since WebAssembly has no `malloc`. It is not in the header.

use std::alloc::{Layout, alloc, dealloc};

/// Aligned for any type of the interface, and never empty, which the allocator forbids.
fn layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1), align_of::<f64>()).ok()
}

/// Gives null if there is no room.
#[unsafe(no_mangle)]
extern "C" fn marchland_allocate(bytes: usize) -> *mut u8 {
    // SAFETY: the layout is not empty.
    layout(bytes).map_or(std::ptr::null_mut(), |layout| unsafe { alloc(layout) })
}

/// # Safety
///
/// `block` must have come from `marchland_allocate(bytes)`, and not have been released.
#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_release(block: *mut u8, bytes: usize) {
    if let Some(layout) = layout(bytes) {
        // SAFETY: the caller vouches that it was allocated with this layout.
        unsafe { dealloc(block, layout) };
    }
}
