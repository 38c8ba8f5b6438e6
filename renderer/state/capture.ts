import { create } from 'zustand';

export const useCapture = create(() => ({}));
