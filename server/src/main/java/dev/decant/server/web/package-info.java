/** Answers HTTP, and keeps strangers out; start at {@link WebServer}. */
@NullMarked
package dev.decant.server.web;

import org.jspecify.annotations.NullMarked;
