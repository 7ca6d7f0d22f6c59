/** What the command line knows of the server, whose libraries stay off its class path; start at {@link Server}. */
@NullMarked
package dev.decant.serve;

import org.jspecify.annotations.NullMarked;
