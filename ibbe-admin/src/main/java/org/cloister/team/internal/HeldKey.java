package org.cloister.team.internal;

import org.cloister.crypto.AttributeEpoch;
import org.cloister.crypto.AttributeKey;
import org.cloister.crypto.Terms;

/** A member's key for one attribute epoch, and the terms that it was issued for. It lasts until its {@link Member} closes. */
public record HeldKey(AttributeEpoch epoch, AttributeKey key, Terms terms) {}
