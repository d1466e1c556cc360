/* The text that the kernels work on, or take their numbers from. */
#include "kernel.h"

const u8 prose[] =
    "The sea went out on a Tuesday and did not come back. By noon the boats lay on their sides in the "
    "mud, and the harbour master had written three letters of complaint. You carry the fourth, in a bag "
    "that smells of tar, across forty miles of sand that nobody has ever walked. 12 gulls follow you, "
    "then 7, then none at all. Somewhere ahead a bell rings, far below where any bell should be.";
const u32 prose_length = sizeof prose - 1;
