"""The pipeline that every action passes through, with its contexts and permissions."""
