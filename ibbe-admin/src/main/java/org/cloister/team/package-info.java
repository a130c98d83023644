/**
 * Group keys through a synced folder, by broadcast encryption whose authority is in an enclave. Start at {@link
 * org.cloister.team.TeamProfile}.
 *
 * <p>A refusal is a {@link org.cloister.crypto.CloisterException}. Later releases keep all of this package working.
 * Nothing under {@code internal} is for callers.
 */
package org.cloister.team;
