export const fieldLabel = (field: string): string => field.replaceAll("_", " ");
