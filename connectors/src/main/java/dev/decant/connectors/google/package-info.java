/** What Google's services have in common; start at {@link GoogleApi}. */
@NullMarked
package dev.decant.connectors.google;

import org.jspecify.annotations.NullMarked;
