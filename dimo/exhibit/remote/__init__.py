"""The staff's page: phone -> `server` -> `desk`, in the supervisor -> `staff`, in the drawing process."""
