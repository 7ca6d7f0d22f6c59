/**
 * JSON values over UTF-8 bytes; start at {@link dev.decant.json.Value}. {@link dev.decant.json.Tokenizer} reads them
 * and {@link dev.decant.json.JsonWriter} prints them as jq does.
 */
@NullMarked
package dev.decant.json;

import org.jspecify.annotations.NullMarked;
