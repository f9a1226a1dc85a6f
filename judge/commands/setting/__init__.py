"""The commands of a setter or a teacher."""
