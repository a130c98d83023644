package org.cloister.crypto.internal.model;

import org.cloister.crypto.Context;
import org.cloister.crypto.Key;

/**
 * A user's key for one attribute epoch, issued for attributes or for a policy. It stays sealed outside an engine. The
 * array is not copied, and the caller keeps {@code holder} open and closes it.
 *
 * @param holder the key that it is sealed to, such as a device's
 * @param context what it was sealed under
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record AttributeKey(Key holder, Context context, byte[] sealed) {}
