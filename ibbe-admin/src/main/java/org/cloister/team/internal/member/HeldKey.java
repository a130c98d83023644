package org.cloister.team.internal.member;

import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.model.Terms;

/** A member's key for one attribute epoch, and the terms that it was issued for. It lasts until its {@link Member} closes. */
public record HeldKey(AttributeEpoch epoch, AttributeKey key, Terms terms) {}
