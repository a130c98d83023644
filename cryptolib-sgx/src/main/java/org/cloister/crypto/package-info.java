/**
 * Engines that hold keys, in an SGX enclave where there is one, and a CryptoLib cryptor on top of them. Start at {@link
 * org.cloister.crypto.Engines}.
 *
 * <p>Later releases keep all of this package working. Its interfaces are for calling, not for implementing: they may
 * gain methods, as its enums may gain constants. Nothing under {@code internal} is for callers.
 */
package org.cloister.crypto;
