"""From a camera's pictures to batons. Pure image work: no thread, clock or device."""
