/* What Windows 10 has and Wine 8 lacks. Only the check under Wine uses this; it is never shipped.
 * One library stands in for icuuc.dll, mscms.dll and bcryptprimitives.dll. */

#include <windows.h>
#include <bcrypt.h>

/* Rust's source of random numbers, which pydantic needs. */
__declspec(dllexport) BOOL ProcessPrng(BYTE *buffer, SIZE_T length)
{
    return BCRYPT_SUCCESS(BCryptGenRandom(NULL, buffer, length, BCRYPT_USE_SYSTEM_PREFERRED_RNG));
}

/* Qt does without a text converter or a colour profile that it cannot open. Wine lets the rest of
 * the two libraries stay missing for as long as nothing calls them. */
#define FINDS_NOTHING(name) __declspec(dllexport) INT_PTR name(void) { return 0; }
FINDS_NOTHING(ucnv_open)
FINDS_NOTHING(ucnv_close)
FINDS_NOTHING(ucnv_countAvailable)
FINDS_NOTHING(OpenColorProfileW)
FINDS_NOTHING(CloseColorProfile)
