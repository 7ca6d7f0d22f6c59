/**
 * Placeholders in options. Start at {@link dev.decant.template.Template}, which takes its values from {@link
 * dev.decant.template.Variables}.
 */
@NullMarked
package dev.decant.template;

import org.jspecify.annotations.NullMarked;
