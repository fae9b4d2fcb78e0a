"""Who stands where: brackets, tables and the podium."""
