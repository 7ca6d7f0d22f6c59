/**
 * The project file. {@link dev.decant.project.Project} reads it, and {@link dev.decant.project.ProjectRun} brings its
 * tables up to date.
 */
@NullMarked
package dev.decant.project;

import org.jspecify.annotations.NullMarked;
