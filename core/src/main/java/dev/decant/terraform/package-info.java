/** Describes what a project needs in Google Cloud. Start at {@link dev.decant.terraform.Terraform}. */
@NullMarked
package dev.decant.terraform;

import org.jspecify.annotations.NullMarked;
