/**
 * WebDAV, for the mount on loopback and for the server with many users.
 *
 * <p>Each has a servlet of its own, which finds out who is asking and gives {@code Dav} that person's {@code Share}.
 * Nothing else here touches a vault, so no method can see or do more than the share allows. A path is decoded once, by
 * {@code Urls}, before anything is decided about it.
 *
 * <p>Jackrabbit supplies headers, locks and XML. Its servlet is not used, nor are its property names, which it keeps
 * for good once any client has sent them.
 */
package org.cloister.vault.internal.webdav;
