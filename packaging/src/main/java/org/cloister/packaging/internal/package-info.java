/** Writes what the packages need and that must not drift: the manual page, the completions and the notices. */
package org.cloister.packaging.internal;
